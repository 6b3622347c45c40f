#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "manifold/manifold.hpp"

namespace truemap {

/// Each point followed by its own nearest. Each bridge adds the union of its two ends' patches.
std::vector<std::vector<Index>> neighborhoods(const NeighborGraph& graph);

/// Throws `InputError` for so many neighbours that fitting each patch would take very long.
void require_small_patches(std::string_view method, int neighbors, std::size_t rows);

/// `fit(p)` for each patch number p, on several threads.
std::vector<Matrix> fit_each_patch(std::string_view stage,
                                   std::span<const std::vector<Index>> patches,
                                   const std::function<Matrix(std::size_t)>& fit, Run& run);

/// A missing pair counts as the shortest way round it.
Matrix distances_within(const Distances& distances, std::span<const Index> patch);

/// For each patch, up to `axes` orthonormal columns with a row for each member: the leading axes of
/// its classical scaling, without those that it has no spread along.
std::vector<Matrix> tangent_bases(const Distances& distances,
                                  std::span<const std::vector<Index>> patches, std::size_t axes,
                                  Run& run);

}  // namespace truemap
