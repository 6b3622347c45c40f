#pragma once

#include <span>

#include "space/neighbor_graph.hpp"
#include "spectral/eigenpairs.hpp"

namespace truemap {

/// The `count` slowest modes of a random walk, without the constant one. It takes a link with a
/// chance in proportion to its entry of `weights`, which are the same both ways, and stays with one
/// in proportion to `stays`. The values are the walk's eigenvalues. Each vector has a mean square
/// of 1 over the walk's long-run visits.
Eigenpairs walk_modes(const NeighborGraph& graph, std::span<const double> weights,
                      std::span<const double> stays, std::size_t count, Run& run);

}  // namespace truemap
