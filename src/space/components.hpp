#pragma once

#include <string>
#include <vector>

#include "space/neighbor_graph.hpp"

namespace truemap {

/// The points of each connected component of a graph, in breadth-first order. The largest comes
/// first.
using Components = std::vector<std::vector<Index>>;

Components connected_components(const NeighborGraph& graph, Run& run);

/// The shortest links that make the components one: exactly so for up to 5,000 points, and nearly
/// so beyond. Throws `InputError` for too many components, or if no distance between two parts is
/// known.
std::vector<Edge> find_bridges(const Distances& distances, const NeighborGraph& graph,
                               const Components& components, Run& run);

std::string describe_components(const Components& components, std::size_t k);

}  // namespace truemap
