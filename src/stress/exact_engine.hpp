#pragma once

#include <span>

#include "stress/schedule.hpp"

namespace truemap {

/// Pivot descent and then spring relaxation. `radii`, `start` and the map are in the distances'
/// unit.
MapResult map_over_all_pairs(const Distances& distances, const Schedule& schedule,
                             std::span<const float> radii, const Matrix& start, Run& run);

}  // namespace truemap
