#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// Where the descent starts, in the distances' unit: the user's map brought to the data's scale, or
/// else classical scaling. A jitter of about `jitter` parts points that fall on one spot, except
/// for twins, which start together, feel the same forces and so stay together.
Matrix starting_map(const Space& space, const MapOptions& options, double jitter, Run& run);

}  // namespace truemap
