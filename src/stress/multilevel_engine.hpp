#pragma once

#include "stress/problem.hpp"

namespace truemap {

/// Maps a few thousand points over all their pairs, and then adds the rest in growing levels, each
/// relaxed by sampling. Takes near-linear time and linear memory. The map is in the distances'
/// unit.
MapResult map_by_levels(const Problem& problem, Run& run);

}  // namespace truemap
