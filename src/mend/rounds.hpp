#pragma once

#include "mend/data_neighbors.hpp"
#include "truemap/mend.hpp"

namespace truemap {

struct RoundOptions {
  double tradeoff;
  /// Tears are the harder to mend, so at an even tradeoff they count this many times as much.
  double tear_factor;
  /// The share of a point's mean cost that it must gain by moving noticeably.
  double move_penalty;
  /// The same for joining a crowd.
  double crowding;
  /// Multiplies the rounds, but for the fewest, which a large map gets.
  double effort;
};

/// Mends `map`, which has at most `kMostMendedDimensions` columns. Sets the result's coordinates
/// and costs.
MendResult mend_in_rounds(const DataNeighbors& in_data, const Matrix& map,
                          const RoundOptions& settings, Run& run);

}  // namespace truemap
