#include "spectral/linear.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "space/used_columns.hpp"
#include "spectral/classical_scaling.hpp"
#include "spectral/pca.hpp"

namespace truemap {
namespace {

std::string describe_eigenvalues(const Matrix& coordinates) {
  constexpr std::size_t kMostShown = 5;
  std::string text = "Its leading eigenvalues:";
  for (std::size_t axis = 0; axis < std::min(coordinates.cols, kMostShown); ++axis) {
    double squares = 0;
    for (std::size_t row = 0; row < coordinates.rows; ++row)
      squares += coordinates(row, axis) * coordinates(row, axis);
    text += fmt::format("{} {:.6g}", axis == 0 ? "" : ",", squares);
  }
  return text + '.';
}

MapResult result_of(Projection projection, const Space& space) {
  // Beyond this, the rows of the empty columns would be most of what a map costs.
  constexpr std::size_t kMostAxisCells = std::size_t{1} << 22;
  const ColumnList used = space.columns().used;
  const std::size_t features = column_count(space.values());
  if (!used.empty() && projection.axes.rows > 0 &&
      features * projection.axes.cols <= kMostAxisCells) {
    projection.axes = rows_of_columns(projection.axes, used, features);
  }
  MapResult result{.coordinates = std::move(projection.coordinates),
                   .axes = std::move(projection.axes)};
  // Distances that are not Euclidean have no variance to take a share of.
  result.summary =
      projection.variance_kept > 0
          ? fmt::format("Its axes hold {:.1f}% of the variance.", 100 * projection.variance_kept)
          : describe_eigenvalues(result.coordinates);
  if (projection.axes_used < result.coordinates.cols) {
    result.notes.push_back(describe_unused_axes(projection.axes_used, result.coordinates.cols));
  }
  return result;
}

}  // namespace

MapResult map_by_pca(const Space& space, const MapOptions& options, Run& run) {
  if (space.metric() == Metric::Precomputed) {
    MapResult result = map_by_classical_mds(space.straight(), options, run);
    result.notes.emplace_back("From distances, PCA is done as classical scaling.");
    return result;
  }
  run.begin("Finding axes");
  return result_of(
      principal_components(space.values(), space.columns(),
                           static_cast<std::size_t>(options.dimensions), Accuracy::Result, run),
      space);
}

MapResult map_by_classical_mds(const Space& space, const MapOptions& options, Run& run) {
  run.begin("Finding axes");
  MapResult result = result_of(
      classical_scaling(space, static_cast<std::size_t>(options.dimensions), Accuracy::Result, run),
      space);
  if (space.distances().has_missing()) {
    result.notes.emplace_back(
        "Classical scaling needs every distance, so a typical one stood in for each missing pair. "
        "The stress methods need no such guess.");
  }
  return result;
}

}  // namespace truemap
