#include "cli/features.hpp"

#include "io/source.hpp"
#include "results/layout.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {

FeatureSource::FeatureSource(const Arguments& arguments, const Context& context,
                             const io::DataSet& input)
    : input_(input) {
  const auto load = [&](const std::string& source) {
    loaded_ = io::load_features(source, input, arguments.input, context.run, context.readers);
  };
  if (arguments.features) {
    load(*arguments.features);
    return;
  }
  words_ = words_of(input.annotations);
  const io::Source data = io::locate(arguments.data);
  const bool has_genes =
      input.options.metric != Metric::Precomputed && !input.options.column_names.empty();
  if (words_ || has_genes || data.file.extension() != ".h5ad") return;
  try {
    load(data.file.string() + ":X");
  } catch (const InputError& error) {
    // X may be absent or too large, and was not asked for.
    failure_ = error.what();
  }
}

std::optional<Features> FeatureSource::features() const {
  if (loaded_) return loaded_->features();
  if (words_) return words_->features();
  if (input_.options.metric == Metric::Precomputed) return std::nullopt;
  return Features{input_.view(), input_.options.column_names};
}

std::string FeatureSource::summary() const {
  if (loaded_) return printable(loaded_->table.summary) + '\n' + note_lines(loaded_->table.notes);
  return failure_.empty() ? "" : printable("No genes explain the groups: " + failure_) + ".\n";
}

}  // namespace truemap::cli
