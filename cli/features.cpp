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
  const std::string name = os::name_of(data.file.filename());
  const bool is_h5ad = name.ends_with(".h5ad") || name.ends_with(".h5ad.gz");
  if (words_ || !is_h5ad || has_named_features(input)) return;
  try {
    load(os::name_of(data.file) + ":X");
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

std::optional<Features> FeatureSource::loaded() const {
  return loaded_ ? std::optional(loaded_->features()) : std::nullopt;
}

std::string FeatureSource::summary() const {
  if (loaded_) return printable(loaded_->table.summary) + '\n' + note_lines(loaded_->table.notes);
  return failure_.empty() ? "" : printable("No genes explain the groups: " + failure_) + ".\n";
}

}  // namespace truemap::cli
