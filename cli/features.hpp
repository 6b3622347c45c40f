#pragma once

#include <optional>
#include <string>

#include "cli/commands.hpp"

namespace truemap::cli {

/// What the data's rows are explained by: `--features`, the words of `--text`, the X of an h5ad
/// file of which DATA is another part, or else DATA's own columns.
class FeatureSource {
 public:
  FeatureSource(const Arguments& arguments, const Context& context, const io::DataSet& input);

  /// Empty for a dissimilarity matrix with nothing else.
  std::optional<Features> features() const;
  /// The table that was read beside the data, if one was.
  std::optional<Features> loaded() const;
  /// What was read beside the data, as lines for a summary.
  std::string summary() const;

 private:
  const io::DataSet& input_;
  std::optional<io::LoadedFeatures> loaded_;
  std::optional<Words> words_;
  std::string failure_;
};

}  // namespace truemap::cli
