#include "cli/map_space.hpp"

#include <filesystem>
#include <system_error>

#include "cli/commands.hpp"
#include "io/read.hpp"
#include "io/reshape.hpp"
#include "os/os.hpp"
#include "results/layout.hpp"

namespace truemap::cli {
namespace {

bool chooses_columns(const io::InputOptions& input) {
  return !input.columns.empty() || !input.ignore.empty();
}

bool is_hdf5(const io::Source& source, const RunOptions& options) {
  constexpr std::string_view kMagic = "\x89HDF";
  Run run(options);
  return io::about(
      source, [&] { return io::ByteStream::open(source.file, run).peek(kMagic.size()) == kMagic; });
}

SpaceRequest request_of(const Arguments& arguments, const io::Source& data) {
  const DataOptions& given = arguments.input.data;
  SpaceRequest request{.path = os::name_of(data.file),
                       .standardize = given.standardize,
                       .pca = given.pca,
                       .geodesic = given.geodesic};
  for (const std::string& source : arguments.maps) {
    const io::Source map = io::locate(source);
    std::error_code error;
    if (!map.part.empty() && std::filesystem::equivalent(map.file, data.file, error))
      request.maps.push_back(map.part);
  }
  if (!data.part.empty()) {
    request.part = data.part;
  } else if (chooses_columns(arguments.input) || given.standardize || given.pca) {
    request.part = "X";  // These speak of the genes, not of components.
  }
  if (arguments.has_metric) request.metric = name_of(given.metric);
  return request;
}

/// By position, which `--columns` cannot say where genes are named by numbers.
io::DataSet load_columns(const std::string& source, const std::vector<std::size_t>& columns,
                         const io::InputOptions& options, const Context& context) {
  io::Readers readers = context.readers;
  readers.read = [&](const io::ForeignRequest& request) {
    io::ForeignData found = context.readers.read(request);
    if (!columns.empty() && found.array && source == request.path + ':' + request.part) {
      io::keep_columns(*found.array, columns);
      found.array_columns = io::picked(found.array_columns, columns);
    }
    return found;
  };
  return io::load_data(source, options, context.run, readers);
}

}  // namespace

io::DataSet load_space(const Arguments& arguments, const Context& context) {
  const io::InputOptions& options = arguments.input;
  const auto load_as_given = [&] {
    return io::load_data(arguments.data, options, context.run, context.readers);
  };
  const io::Source data = io::locate(arguments.data);
  SpaceRequest request = request_of(arguments, data);
  const bool has_cells_as_rows =
      !options.distances && options.data.metric != Metric::Precomputed && !options.transpose;
  if (!context.find_space || request.maps.empty() || !has_cells_as_rows ||
      !is_hdf5(data, context.run))
    return load_as_given();

  std::optional<io::DataSet> input;
  if (request.part) {
    input = load_as_given();
    if (chooses_columns(options)) request.columns = input->options.column_names;
  }
  const std::optional<MapSpace> space =
      io::about(data, [&] { return context.find_space(request); });
  if (!space) return input ? std::move(*input) : load_as_given();
  if (!input)
    input = load_columns(request.path + ':' + space->part, space->columns, options, context);

  DataOptions measured = space->options;
  measured.row_names = std::move(input->options.row_names);
  measured.column_names = std::move(input->options.column_names);
  input->options = std::move(measured);
  for (const std::string& note : space->notes) input->notes.push_back(printable(note));
  if (request.maps.size() < arguments.maps.size())
    input->notes.emplace_back("The maps from other files are checked against the same.");
  return std::move(*input);
}

}  // namespace truemap::cli
