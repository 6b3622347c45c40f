#pragma once

#include <string>

#include "cli/commands.hpp"
#include "results/feature_source.hpp"

namespace truemap::cli {

struct ReadFeatures {
  FeatureSource source;
  std::string summary;  ///< What was read beside the data, as lines.
};

/// Reads `--features`, or else the X of an h5ad file of which DATA is another part.
ReadFeatures read_features(const Arguments& arguments, const Context& context,
                           const io::DataSet& input);

}  // namespace truemap::cli
