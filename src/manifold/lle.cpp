// Locally linear embedding (LLE) of Roweis and Saul.

#include <fmt/core.h>

#include <algorithm>

#include "manifold/methods.hpp"
#include "manifold/null_space.hpp"
#include "manifold/tangents.hpp"
#include "spectral/small_tables.hpp"

namespace truemap {
namespace {

/// The coefficients of a patch's first point less its best blend of the others, as one column.
Matrix rebuilding_error(const Distances& distances, std::span<const Index> patch) {
  constexpr double kRidge = 1e-3;
  Matrix squares = distances_within(distances, patch);
  for (double& value : squares.values) value *= value;
  Matrix products(patch.size() - 1, patch.size() - 1);
  double trace = 0;
  for (std::size_t a = 1; a < patch.size(); ++a) {
    trace += squares(0, a);
    for (std::size_t b = 1; b <= a; ++b) {
      products(a - 1, b - 1) = (squares(0, a) + squares(0, b) - squares(a, b)) / 2;
    }
  }
  Matrix error(patch.size(), 1);
  error(0, 0) = -1;
  std::ranges::copy(rebuilding_weights(products, kRidge * trace), error.values.begin() + 1);
  return error;
}

}  // namespace

MapResult map_by_lle(const Space& space, const MapOptions& options, Run& run) {
  const int neighbors =
      options.neighbors.value_or(std::max(kDefaultGraphNeighbors, 2 * options.dimensions));
  require_small_patches(options.method, neighbors, space.distances().size());
  const Manifold manifold(space, neighbors, run);
  const std::vector<std::vector<Index>> patches = neighborhoods(manifold.graph());
  const auto rebuild = [&](std::size_t p) {
    return rebuilding_error(manifold.distances(), patches[p]);
  };
  const std::vector<Matrix> errors = fit_each_patch("Fitting weights", patches, rebuild, run);
  return map_by_null_space(
      manifold, sum_of_squared_errors(manifold.size(), patches, errors, run),
      static_cast<std::size_t>(options.dimensions), options.dimensions,
      fmt::format("It keeps the weights that rebuild the data from {}, but no aspect ratio.",
                  manifold.describe_links()),
      run);
}

}  // namespace truemap
