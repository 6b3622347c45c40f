#pragma once

#include <vector>

#include "space/kd_tree.hpp"
#include "truemap/check.hpp"

namespace truemap {

/// A point's spacing is its distance to this neighbour on the map, or to the last there is.
inline constexpr std::size_t kSpacingNeighbor = kDefaultK;

std::vector<float> spacings_of(const Positions& positions, Run& run);

}  // namespace truemap
