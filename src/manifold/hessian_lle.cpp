// Hessian locally linear embedding, or Hessian eigenmaps, of Donoho and Grimes.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/machine.hpp"
#include "base/vectors.hpp"
#include "manifold/methods.hpp"
#include "manifold/null_space.hpp"
#include "manifold/tangents.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// Gram-Schmidt: appends the part of `column` that is new to an orthonormal `basis`, unless that is
/// rounding.
void add_if_new(std::vector<std::vector<double>>& basis, std::vector<double> column) {
  const double before = dot(column, column);
  for (int pass = 0; pass < 2; ++pass) {
    for (const std::vector<double>& other : basis) {
      const double along = dot(column, other);
      for (std::size_t i = 0; i < column.size(); ++i) column[i] -= along * other[i];
    }
  }
  const double after = dot(column, column);
  if (after <= 1e-12 * before) return;
  for (double& value : column) value /= std::sqrt(after);
  basis.push_back(std::move(column));
}

/// Orthonormal columns for what the quadratics in `tangents` add to the affine functions.
Matrix hessian_estimator(const Matrix& tangents) {
  std::vector<std::vector<double>> basis;
  const auto add = [&](auto value_at) {
    std::vector<double> column(tangents.rows);
    for (std::size_t i = 0; i < column.size(); ++i) column[i] = value_at(tangents.row(i));
    add_if_new(basis, std::move(column));
  };
  add([](auto) { return 1.0; });
  for (std::size_t a = 0; a < tangents.cols; ++a) add([&](auto point) { return point[a]; });
  const std::size_t affine = basis.size();
  for (std::size_t a = 0; a < tangents.cols; ++a) {
    for (std::size_t b = 0; b <= a; ++b) add([&](auto point) { return point[a] * point[b]; });
  }
  Matrix estimator(tangents.rows, basis.size() - affine);
  for (std::size_t i = 0; i < estimator.rows; ++i) {
    for (std::size_t c = 0; c < estimator.cols; ++c) estimator(i, c) = basis[affine + c][i];
  }
  return estimator;
}

}  // namespace

MapResult map_by_hessian_lle(const Space& space, const MapOptions& options, Run& run) {
  require_at_most(options.method, 10, "dimensions", static_cast<std::size_t>(options.dimensions),
                  "ltsa takes more");
  // With the point itself, as many as a quadratic has coefficients.
  const int fewest = options.dimensions * (options.dimensions + 3) / 2;
  const int neighbors = options.neighbors.value_or(std::max(kDefaultGraphNeighbors, 2 * fewest));
  if (neighbors < fewest) {
    throw OptionError(
        fmt::format("hessian-lle needs at least {} neighbors in {} dimensions, not {}", fewest,
                    options.dimensions, neighbors));
  }
  require_small_patches(options.method, neighbors, space.distances().size());
  const Manifold manifold(space, neighbors, run);
  if (std::cmp_less_equal(manifold.size(), fewest)) {
    throw InputError(fmt::format(
        "hessian-lle needs at least {} distinct rows in {} dimensions, not {}; ltsa takes fewer",
        fewest + 1, options.dimensions, manifold.size()));
  }

  const auto axes = static_cast<std::size_t>(options.dimensions);
  const std::vector<std::vector<Index>> patches = neighborhoods(manifold.graph());
  const std::vector<Matrix> bases = tangent_bases(manifold.distances(), patches, axes, run);
  const std::vector<Matrix> bends = fit_each_patch(
      "Fitting Hessians", patches, [&](std::size_t p) { return hessian_estimator(bases[p]); }, run);
  const std::size_t rank = std::ranges::max_element(bases, {}, &Matrix::cols)->cols;
  return map_by_null_space(
      manifold, sum_of_squared_errors(manifold.size(), patches, bends, run), rank,
      options.dimensions,
      fmt::format("Its axes bend least on the tangent spaces of {}, which keeps no aspect ratio.",
                  manifold.describe_links()),
      run);
}

}  // namespace truemap
