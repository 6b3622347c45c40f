#include "truemap/model.hpp"

#include "base/machine.hpp"
#include "io/output.hpp"
#include "io/read.hpp"
#include "io/words.hpp"
#include "model/state.hpp"
#include "os/os.hpp"

namespace truemap {
namespace {

void require_same_rows(const Data& data, const MapResult& map, const Annotations& annotations) {
  const auto require = [&](std::size_t count, std::string_view what) {
    if (count != data.size()) io::fail("the data has {} rows, and {} {}", data.size(), what, count);
  };
  require_well_formed(map.coordinates.view());
  require(map.coordinates.rows, "its map");
  if (map.coordinates.cols == 0) io::fail("the map has no columns");
  for (const PointColumn& column : map.columns)
    require(column.values.size(), "a column of its map");
  require_rows(annotations, data.size());
  if (map.axes.values.empty()) return;
  require_well_formed(map.axes.view());
  if (map.axes.cols != map.coordinates.cols ||
      (map.axes.rows != column_count(data.values()) &&
       map.axes.rows != data.space().columns().mean.size())) {
    io::fail("the map's axes do not fit the data's columns");
  }
}

std::string read_model_bytes(io::ByteStream& stream) {
  constexpr std::size_t kBlockBytes = std::size_t{1} << 20;
  // Some other large file is refused without being read.
  if (const std::string_view start = stream.peek(kModelMagic.size()); start != kModelMagic) {
    return std::string(start);
  }
  const std::uint64_t expected = stream.bytes_left().value_or(0);
  require_memory(2 * static_cast<double>(expected), "opening this model");
  std::string bytes;
  bytes.reserve(expected);
  std::string block(kBlockBytes, '\0');
  while (const std::size_t count = stream.read(block.data(), block.size())) {
    bytes.append(block, 0, count);
  }
  return bytes;
}

}  // namespace

Model::Model(const Data& data, const MapOptions& options, const MapResult& map,
             const Origin& origin, const RunOptions& run)
    : Model(Data(data), options, map, origin, run) {}

Model::Model(Data&& data, const MapOptions& options, const MapResult& map, const Origin& origin,
             const RunOptions& run) {
  validate(options);
  require_same_rows(data, map, origin.annotations);
  Run work(run);
  state_ =
      std::make_shared<const ModelState>(archive_fit(std::move(data), options, map, origin, work));
}

Model::Model(std::shared_ptr<const ModelState> state) : state_(std::move(state)) {}

Model Model::load(const std::string& path, const RunOptions& run) {
  const io::Source source =
      path == "-" ? io::locate(path) : io::Source{os::path_of(path), "", io::printable(path)};
  Run work(run);
  work.begin("Reading");
  return io::about(source, [&] {
    if (path.empty()) io::fail("the model's name is empty");
    io::ByteStream stream = io::ByteStream::open(source.file, work);
    return from_bytes(read_model_bytes(stream));
  });
}

Model Model::from_bytes(std::string_view bytes) {
  return Model(std::make_shared<const ModelState>(Archive::from_bytes(bytes)));
}

void Model::save(const std::string& path) const {
  io::Outputs outputs({});
  outputs.add(path);
  outputs.write(path, to_bytes());
  outputs.commit();
}

std::string Model::to_bytes() const { return state_->archive().to_bytes(); }

const ModelInfo& Model::info() const { return state_->info(); }

}  // namespace truemap
