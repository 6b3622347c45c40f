#include "latent/node_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/machine.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"
#include "spectral/axes.hpp"
#include "spectral/dense.hpp"
#include "truemap/error.hpp"

namespace truemap {

Matrix NodeGrid::positions() const {
  Matrix all(size(), axes);
  for (std::size_t node = 0; node < all.rows; ++node) {
    for (std::size_t axis = 0; axis < axes; ++axis) {
      all(node, axis) =
          2 * static_cast<double>(place(node, axis)) / static_cast<double>(side - 1) - 1;
    }
  }
  return all;
}

std::string NodeGrid::describe() const {
  return fmt::format("{}", fmt::join(std::vector(axes, side), " × "));
}

void require_small_grid(const MapOptions& options) {
  constexpr double kMostNodes = 4096;
  require_at_most(options.method, 3, "dimensions", static_cast<std::size_t>(options.dimensions),
                  "its grid would be too coarse");
  if (options.grid && std::pow(*options.grid, options.dimensions) > kMostNodes) {
    throw InputError(
        fmt::format("{} takes at most {} nodes, so in {} dimensions a grid of {}, not {}",
                    options.method, kMostNodes, options.dimensions,
                    std::round(std::pow(kMostNodes, 1.0 / options.dimensions)), *options.grid));
  }
}

NodeGrid choose_grid(const MapOptions& options, std::size_t rows, std::size_t axes) {
  if (options.grid) return {static_cast<std::size_t>(*options.grid), axes};
  const double nodes = std::min(10 * std::sqrt(static_cast<double>(rows)), 1000.0);
  return {static_cast<std::size_t>(std::lround(std::pow(nodes, 1 / static_cast<double>(axes)))),
          axes};
}

Matrix training_rows(const Matrix& rows, const NodeGrid& grid, std::uint64_t seed) {
  const std::size_t enough = std::max<std::size_t>(20'000, 20 * grid.size());
  if (rows.rows <= enough) return rows;
  return chosen_rows(rows,
                     std::span<const Index>(Random(seed).permutation(rows.rows)).first(enough));
}

Matrix flat_prototypes(const Matrix& rows, const NodeGrid& grid) {
  const Matrix positions = grid.positions();
  Matrix prototypes(grid.size(), rows.cols);
  for (std::size_t axis = 0; axis < grid.axes; ++axis) {
    double squares = 0;
    for (std::size_t row = 0; row < rows.rows; ++row) squares += rows(row, axis) * rows(row, axis);
    // An even spread from −1 to 1 has the variance ⅓.
    const double reach = std::sqrt(3 * squares / static_cast<double>(rows.rows));
    for (std::size_t node = 0; node < prototypes.rows; ++node) {
      prototypes(node, axis) = reach * positions(node, axis);
    }
  }
  return prototypes;
}

NodeScorer::NodeScorer(const Matrix& prototypes)
    : columns_(widened(transpose_of(as_left(prototypes)))),
      offsets_(columns_.cols, std::numeric_limits<double>::lowest()) {
  for (std::size_t node = 0; node < prototypes.rows; ++node) {
    offsets_[node] = -dot(prototypes.row(node), prototypes.row(node)) / 2;
  }
}

Matrix NodeScorer::scores(const Matrix& rows, std::size_t first, std::size_t count) const {
  Matrix scores(count, columns_.cols);
  for (std::size_t row = 0; row < count; ++row)
    std::ranges::copy(offsets_, scores.row(row).begin());
  kernels::add_product(as_left(rows, first, count), columns_.values.data(), columns_.cols,
                       scores.values.data());
  return scores;
}

}  // namespace truemap
