#pragma once

#include <string>
#include <vector>

#include "space/neighbor_graph.hpp"

namespace truemap {

/// The points of each connected piece of a graph, in breadth-first order. The largest comes first.
using Pieces = std::vector<std::vector<Index>>;

Pieces find_pieces(const NeighborGraph& graph, Run& run);

/// The shortest links that make the pieces one: exactly so for up to 5,000 points, and nearly so
/// beyond. Throws `InputError` for too many pieces, or if no distance between two parts is known.
std::vector<Edge> find_bridges(const Distances& distances, const NeighborGraph& graph,
                               const Pieces& pieces, Run& run);

std::string describe_pieces(const Pieces& pieces, std::size_t k);

}  // namespace truemap
