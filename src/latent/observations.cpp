#include "latent/observations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/machine.hpp"
#include "space/twins.hpp"
#include "spectral/classical_scaling.hpp"
#include "truemap/error.hpp"

namespace truemap {

Observations::Observations(const Space& space, const MapOptions& options, Run& run)
    : dimensions_(static_cast<std::size_t>(options.dimensions)) {
  constexpr std::size_t kMostAxes = 64;
  const Distances& distances = space.distances();
  const std::size_t size = distances.size();
  std::size_t axes = std::min(kMostAxes, size);
  if (space.is_euclidean()) {
    axes = std::min(axes, column_count(space.values()));
  } else if (distances.has_missing()) {
    throw InputError(fmt::format(
        "{} needs every distance; nonmetric-mds and the stress methods do not", options.method));
  } else {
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
  const double wanted = sum_of_squares(first_columns(rows_, latent_axes()));
  multiply(result.coordinates, spread > 0 ? std::sqrt(wanted / spread) : 0);
  multiply(result.coordinates, unit_);
  orient_axes(result.coordinates);
  if (positions.cols < dimensions_) {
    result.notes.push_back(describe_unused_axes(positions.cols, dimensions_));
  }
  return result;
}

Matrix chosen_rows(const Matrix& rows, std::span<const Index> chosen) {
  Matrix kept(chosen.size(), rows.cols);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    std::ranges::copy(rows.row(chosen[i]), kept.row(i).begin());
  }
  return kept;
}

}  // namespace truemap
