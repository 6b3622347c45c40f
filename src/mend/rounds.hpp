#pragma once

#include "mend/truth.hpp"
#include "truemap/mend.hpp"

namespace truemap {

struct Aim {
  double tradeoff;
  /// Tears are the harder to mend, so at an even tradeoff they count this many times as much.
  double tear_factor;
  /// The share of a point's mean cost that it must gain by moving noticeably.
  double toll;
  /// Multiplies the rounds, but for the fewest, which a large map gets.
  double effort;
};

/// Mends `map`, which has at most `kMostMendedDimensions` columns. Sets the result's coordinates
/// and costs.
MendResult mend_in_rounds(const Truth& truth, const Matrix& map, const Aim& aim, Run& run);

}  // namespace truemap
