#include "latent/observations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/machine.hpp"
#include "base/vectors.hpp"
#include "space/twins.hpp"
#include "spectral/classical_scaling.hpp"
#include "spectral/pca.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// Householder reflections, by which each first axis of `rows` in turn best follows that of
/// `start`.
void turn_towards(Matrix& rows, const Matrix& start) {
  for (std::size_t axis = 0; axis < start.cols; ++axis) {
    std::vector<double> normal(rows.cols);
    for (std::size_t row = 0; row < rows.rows; ++row) {
      for (std::size_t c = axis; c < rows.cols; ++c) normal[c] += start(row, axis) * rows(row, c);
    }
    normal[axis] += std::copysign(std::sqrt(dot(normal, normal)), normal[axis]);
    const double square = dot(normal, normal);
    for (std::size_t row = 0; square > 0 && row < rows.rows; ++row) {
      const double along = 2 * dot(rows.row(row), normal) / square;
      for (std::size_t c = axis; c < rows.cols; ++c) rows(row, c) -= along * normal[c];
    }
  }
}

}  // namespace

Observations::Observations(const Space& space, const MapOptions& options, Run& run)
    : dimensions_(static_cast<std::size_t>(options.dimensions)) {
  constexpr std::size_t kMostAxes = 64;
  const Distances& distances = space.distances();
  const std::size_t size = distances.size();
  std::size_t axes = std::min(kMostAxes, size);
  if (space.is_euclidean()) {
    axes = std::min(axes, column_count(space.values()));
  } else {
    require_every_distance(options.method, distances);
    require_at_most(options.method, 20'000, "rows of a matrix or of a metric other than euclidean",
                    size, "map a sample, and place the others");
  }
  constexpr double kCopiesHeld = 4;
  require_memory(kCopiesHeld * static_cast<double>(size * axes) * sizeof(double),
                 fmt::format("{} on {} rows", options.method, size));

  run.begin("Finding axes");
  const Projection found = classical_scaling(space, axes, Accuracy::Start, run);
  if (found.axes_used == 0) throw InputError("the rows differ too little to be mapped");
  rows_ = first_columns(found.coordinates, found.axes_used);
  multiply(rows_, 1 / distances.unit());
  const double radius = std::sqrt(sum_of_squares(rows_) / static_cast<double>(size));
  multiply(rows_, 1 / radius);
  unit_ = radius * distances.unit();

  // Rounding must not send twins to different nodes.
  first_twins_ = find_first_twins(distances, run);
  rows_ = chosen_rows(rows_, first_twins_);
  start_ = first_columns(rows_, latent_axes());
  spread_ = sum_of_squares(start_);
  if (options.init) {
    const Matrix given = padded_to(given_start(*options.init, size, run), dimensions_);
    start_ = first_columns(given, latent_axes());
    turn_towards(rows_, start_);
  }
  if (!space.is_euclidean()) {
    remark_ = fmt::format(" It models {} axes of classical scaling.", rows_.cols);
  } else if (rows_.cols == kMostAxes && column_count(space.values()) > kMostAxes) {
    remark_ = fmt::format(" It models {} principal axes, which hold {:.1f}% of the variance.",
                          rows_.cols, 100 * found.variance_kept);
  }
}

double Observations::in_data_units(double log_likelihood) const {
  return log_likelihood - static_cast<double>(rows_.cols) * std::log(unit_);
}

MapResult Observations::result(const Matrix& positions, std::string summary) const {
  MapResult result{padded_to(positions, dimensions_), std::move(summary) + remark_};
  center(result.coordinates);
  const double spread = sum_of_squares(result.coordinates);
  multiply(result.coordinates, spread > 0 ? std::sqrt(spread_ / spread) : 0);
  multiply(result.coordinates, unit_);
  orient_axes(result.coordinates);
  if (positions.cols < dimensions_) {
    result.notes.push_back(describe_unused_axes(positions.cols, dimensions_));
  }
  return result;
}

}  // namespace truemap
