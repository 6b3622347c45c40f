#pragma once

#include "manifold/manifold.hpp"

namespace truemap {

/// Classical scaling of the paths from `landmarks` random points, or from all if there are no more,
/// in the unit of the graph. It has fewer than `axes` columns if the points spread along fewer.
Matrix isomap(const NeighborGraph& graph, std::size_t axes, std::size_t landmarks, Run& run);

}  // namespace truemap
