#pragma once

#include "findings/gap_sides.hpp"

namespace truemap {

/// The links across a gap, over those that a typical cut through the thinner side severs. It is
/// about 1 or more where the data runs on, whatever its dimension and however it bends.
struct Waist {
  /// Less and plus the links that a chance space in a curve can sever.
  double least;
  double most;
  /// The links that the typical cut severs.
  double cut;
};

Waist measure_waist(const NeighborLinks& links, const GapSides& sides);

}  // namespace truemap
