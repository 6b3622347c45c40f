#include "cli/features.hpp"

#include <algorithm>

#include "io/source.hpp"
#include "os/os.hpp"
#include "results/layout.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

/// Components that `--columns` chose have only their numbers for names.
bool has_named_features(const io::DataSet& input) {
  return input.options.metric != Metric::Precomputed &&
         std::ranges::any_of(input.options.column_names, [](const std::string& name) {
           return name.find_first_not_of("0123456789") != std::string::npos;
         });
}

}  // namespace

ReadFeatures read_features(const Arguments& arguments, const Context& context,
                           const io::DataSet& input) {
  const auto read = [&](const std::string& source) {
    io::LoadedFeatures loaded =
        io::load_features(source, input, arguments.input, context.run, context.readers);
    std::string summary = printable(loaded.table.summary) + '\n' + note_lines(loaded.table.notes);
    return ReadFeatures{{input, std::move(loaded)}, std::move(summary)};
  };
  if (arguments.features) return read(*arguments.features);
  const io::Source data = io::locate(arguments.data);
  const std::string name = os::name_of(data.file.filename());
  const bool is_h5ad = name.ends_with(".h5ad") || name.ends_with(".h5ad.gz");
  if (!is_h5ad || !input.annotations.texts.empty() || has_named_features(input))
    return {{input, std::nullopt}, ""};
  try {
    return read(os::name_of(data.file) + ":X");
  } catch (const InputError& error) {
    // X may be absent or too large, and was not asked for.
    return {{input, std::nullopt},
            printable(std::string("No genes explain the groups: ") + error.what()) + ".\n"};
  }
}

}  // namespace truemap::cli
