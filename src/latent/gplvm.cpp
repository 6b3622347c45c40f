// The Gaussian process latent variable model (GP-LVM) of Lawrence, fitted by L-BFGS.

#include "latent/gplvm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "base/minimize.hpp"
#include "base/vectors.hpp"
#include "kernels/gaussians.hpp"
#include "latent/methods.hpp"
#include "latent/observations.hpp"
#include "space/twins.hpp"
#include "spectral/axes.hpp"
#include "spectral/dense.hpp"
#include "spectral/pca.hpp"

namespace truemap {
namespace {

/// Added to ν, which keeps the covariance far from singular on data without noise.
constexpr double kLeastNoise = 1e-6;

/// exp(−e² / 2) from one point to each of the first `count`, and then some padding.
std::vector<double> likeness_to(const MatrixView<double>& map, std::size_t point,
                                std::size_t count) {
  std::vector<double> values(round_up(count, kernels::kProductColumns));
  for (std::size_t other = 0; other < count; ++other) {
    values[other] = squared_gap(map.row(point), map.row(other));
  }
  kernels::exponentiate(values, 0, -0.5);
  return values;
}

/// `slopes` is twice the cost's derivative by the point's row of the covariance.
void gather_gradient(const MatrixView<double>& map, std::size_t point, std::span<double> slopes,
                     std::span<double> gradient) {
  const std::vector<double> likeness = likeness_to(map, point, map.rows);
  for (std::size_t other = 0; other < map.rows; ++other) slopes[other] *= likeness[other];
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    double sum = 0;
    for (std::size_t other = 0; other < map.rows; ++other) {
      sum += slopes[other] * (map(other, axis) - map(point, axis));
    }
    gradient[point * map.cols + axis] = sum;
  }
}

/// The unknowns for `map` at its best scale and noise. Points that moved before those two fit would
/// tear even a plane.
std::vector<double> fit_scale_and_noise(const Matrix& rows, const Matrix& map, Run& run) {
  const double root = std::sqrt(static_cast<double>(rows.rows));
  const auto unknowns_at = [&](std::span<const double> logarithms) {
    Matrix scaled = map;
    multiply(scaled, std::exp(logarithms[0]));
    scaled.values.push_back(root * logarithms[1]);
    return std::move(scaled.values);
  };
  const auto cost = [&](std::span<const double> logarithms, std::span<double> slopes) {
    const std::vector<double> unknowns = unknowns_at(logarithms);
    std::vector<double> gradient(unknowns.size());
    const double value = gplvm_cost(rows, unknowns, gradient, run);
    slopes[0] = dot(std::span(gradient).first(map.values.size()), unknowns);
    slopes[1] = root * gradient.back();
    return value;
  };
  std::vector<double> logarithms{0, std::log(0.1)};
  run.begin("Fitting the noise");
  // This is only a start, so it need not converge.
  minimize(cost, logarithms, {.most_steps = 10}, run);
  return unknowns_at(logarithms);
}

}  // namespace

double gplvm_cost(const Matrix& rows, std::span<const double> unknowns, std::span<double> gradient,
                  Run& run) {
  const std::size_t size = rows.rows;
  const auto count = static_cast<double>(size);
  const MatrixView<double> map{unknowns, size, (unknowns.size() - 1) / size};
  const double noise = std::exp(unknowns.back() / std::sqrt(count));
  const Chunks chunks{size, 64};
  Matrix inverse(size, size);
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t point = chunks.begin(chunk); point < chunks.end(chunk); ++point) {
      std::copy_n(likeness_to(map, point, point).begin(), point, &inverse(point, 0));
      inverse(point, point) = 1 + kLeastNoise + noise;
    }
  });
  const std::optional<double> log_determinant = invert_symmetric(inverse, run);
  if (!log_determinant || std::isinf(noise)) return std::numeric_limits<double>::infinity();

  const Matrix solved = dense_product(as_left(inverse), rows);
  const double misfit = dot(solved.values, rows.values);
  const Matrix solved_columns = widened(transpose_of(as_left(solved)));
  std::vector<double> diagonal(size);
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    Matrix slopes =
        dense_product(as_left(solved, chunks.begin(chunk), chunks.length(chunk)), solved_columns);
    for (std::size_t r = 0; r < slopes.rows; ++r) {
      const std::size_t point = chunks.begin(chunk) + r;
      for (std::size_t other = 0; other < size; ++other) {
        slopes(r, other) = inverse(point, other) * (1 / count) - slopes(r, other) * (1 / misfit);
      }
      diagonal[point] = slopes(r, point);
      gather_gradient(map, point, slopes.row(r), gradient);
    }
  });
  gradient.back() =
      std::accumulate(diagonal.begin(), diagonal.end(), 0.0) / 2 * noise / std::sqrt(count);
  const double signal = misfit / static_cast<double>(rows.values.size());
  return (*log_determinant / count + std::log(2 * std::numbers::pi * signal) + 1) / 2;
}

MapResult map_by_gplvm(const Space& space, const MapOptions& options, Run& run) {
  require_at_most(options.method, 2'000, "rows", space.distances().size(),
                  "map a sample and place the others, or use gtm");
  const Observations observed(space, options, run);
  // Duplicates would pass for proof that there is no noise.
  std::vector<Index> point_of = observed.first_twins();
  const std::vector<Index> distinct = number_distinct(point_of);
  const Matrix rows = chosen_rows(observed.rows(), distinct);
  Matrix map = chosen_rows(observed.start(), distinct);
  multiply(map, std::sqrt(static_cast<double>(map.values.size()) / sum_of_squares(map)));
  map.values = fit_scale_and_noise(rows, map, run);

  run.begin("Mapping");
  const auto cost = [&](std::span<const double> unknowns, std::span<double> gradient) {
    return gplvm_cost(rows, unknowns, gradient, run);
  };
  const Descent descent =
      minimize(cost, map.values, {.most_steps = 300, .absolute_gain = 3e-4}, run);
  map.values.pop_back();
  MapResult result = observed.result(
      along_principal_axes(chosen_rows(map, point_of), map.cols, run),
      fmt::format(
          "After {} steps, its Gaussian process gives a row a mean log-likelihood of {:.6g}.",
          descent.steps, observed.in_data_units(-descent.value * static_cast<double>(rows.cols))));
  note_termination(descent.termination, "The likelihood was still rising", result.notes);
  return result;
}

}  // namespace truemap
