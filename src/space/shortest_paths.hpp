#pragma once

#include <span>

#include "base/buffer.hpp"
#include "space/neighbor_graph.hpp"

/// Lengths of shortest paths, in the graph's unit. Both throw `InputError` if they would not fit.
namespace truemap {

/// A row of `graph.size()` for each of `sources`.
FloatBuffer paths_from(const NeighborGraph& graph, std::span<const Index> sources, Run& run);

/// The square matrix of all, exactly symmetric.
FloatBuffer all_paths(const NeighborGraph& graph, Run& run);

}  // namespace truemap
