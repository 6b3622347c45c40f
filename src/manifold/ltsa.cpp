// Local tangent space alignment (LTSA) of Zhang and Zha.

#include <fmt/core.h>

#include <algorithm>

#include "base/vectors.hpp"
#include "manifold/methods.hpp"
#include "manifold/null_space.hpp"
#include "manifold/tangents.hpp"

namespace truemap {

MapResult map_by_ltsa(const Space& space, const MapOptions& options, Run& run) {
  const int neighbors =
      options.neighbors.value_or(std::max(kDefaultGraphNeighbors, 2 * options.dimensions));
  const Manifold manifold(space, neighbors, run);
  const auto axes = static_cast<std::size_t>(options.dimensions);
  const std::vector<std::vector<Index>> patches = neighborhoods(manifold.graph());
  const std::vector<Matrix> bases = tangent_bases(manifold.distances(), patches, axes, run);

  // A patch charges for what no affine function of its tangent coordinates explains.
  const auto cost = [&](std::size_t p, std::size_t a, std::size_t b) {
    if (bases[p].cols + 1 == bases[p].rows) return 0.0;
    return (a == b ? 1 : 0) - 1 / static_cast<double>(bases[p].rows) -
           dot(bases[p].row(a), bases[p].row(b));
  };
  const std::size_t rank = std::ranges::max_element(bases, {}, &Matrix::cols)->cols;
  return map_by_null_space(
      manifold, sum_over_patches(manifold.size(), patches, cost, run), rank, options.dimensions,
      fmt::format("It aligns the tangent spaces of {}, which keeps no aspect ratio.",
                  manifold.describe_links()),
      run);
}

}  // namespace truemap
