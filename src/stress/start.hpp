#pragma once

#include <span>

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// Where the descent starts, in the distances' unit: the user's map brought to the data's scale, or
/// else classical scaling. A jitter of about `jitter` parts points that fall on one spot, except
/// for twins, which start together, feel the same forces and so stay together.
Matrix starting_map(const Space& space, const MapOptions& options,
                    std::span<const Index> first_twins, double jitter, Run& run);

/// For each point, the first row at distance 0 from it, which may be itself.
std::vector<Index> find_first_twins(const NeighborLists& lists);

}  // namespace truemap
