#pragma once

#include <span>
#include <vector>

#include "manifold/manifold.hpp"

namespace truemap {

/// Each point followed by its own nearest. Each bridge adds the union of its two ends' patches.
std::vector<std::vector<Index>> neighborhoods(const NeighborGraph& graph);

/// Up to `axes` orthonormal columns, with a row for each of `patch`: the leading axes of its
/// classical scaling, without those that it has no spread along.
Matrix tangent_basis(const Distances& distances, std::span<const Index> patch, std::size_t axes);

}  // namespace truemap
