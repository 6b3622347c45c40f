#pragma once

#include <memory>
#include <string>
#include <vector>

#include "space/space.hpp"

namespace truemap {

/// The paths between all pairs are stored, which takes 3.6 GB here.
inline constexpr std::size_t kMostGeodesicPoints = 30000;

/// The lengths of the shortest paths through each point's nearest `neighbors` in `straight`. Adds a
/// note if the graph is in pieces.
std::unique_ptr<Distances> geodesic_distances(const Space& straight, int neighbors,
                                              std::vector<std::string>& notes, Run& run);

}  // namespace truemap
