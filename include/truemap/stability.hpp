#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "truemap/map.hpp"

namespace truemap {

inline constexpr int kDefaultStabilityRuns = 5;
inline constexpr int kMostStabilityRuns = 100;

struct StabilityOptions {
  /// The method to refit. A random start takes the place of `init`.
  MapOptions map;
  /// Raising it gives a steadier estimate.
  int runs = kDefaultStabilityRuns;
  /// As in `CheckOptions`.
  std::optional<int> k;
};

/// Throws `OptionError` for what is wrong whatever the data. `stability` does this too.
void validate(const StabilityOptions& options);

struct Stability {
  /// For each point, the share of its k map neighbours that two runs agree on, as a mean over all
  /// pairs of runs.
  std::vector<double> points;
  double mean = 0;
  int k = 0;
  std::string summary;
};

/// Refits the map from random starts, or with other seeds alone where the method takes no start.
Stability stability(const Data& data, const StabilityOptions& options = {},
                    const RunOptions& run = {});

/// The same from the maps of two or more runs of any program. `k` is as in `CheckOptions`.
Stability stability_of(const std::vector<Matrix>& maps, std::optional<int> k = {},
                       const RunOptions& run = {});

/// `stability` in parts, for spreading over machines. These give the same bits as `stability`.
namespace parts {

/// Each point's k nearest in the map of the run at `position`, by their rows.
Matrix refit_neighbors(const Data& data, const StabilityOptions& options, std::size_t position,
                       const RunOptions& run = {});
/// Takes the lists of all runs. Throws `InputError` unless there are two or more of one shape.
Stability merge_refits(const StabilityOptions& options, const std::vector<Matrix>& lists,
                       const RunOptions& run = {});

}  // namespace parts
}  // namespace truemap
