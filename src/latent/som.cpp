// Kohonen's self-organising map (SOM), by batch training.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/squared.hpp"
#include "base/vectors.hpp"
#include "latent/methods.hpp"
#include "latent/node_grid.hpp"
#include "latent/observations.hpp"

namespace truemap {
namespace {

/// For each row, the node with the nearest prototype.
std::vector<Index> best_matching_units(const Matrix& rows, const Matrix& prototypes, Run& run) {
  const NodeScorer scorer(prototypes);
  std::vector<Index> winners(rows.rows);
  const Chunks chunks{rows.rows, kRowsScored};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    const Matrix scores = scorer.scores(rows, chunks.begin(chunk), chunks.length(chunk));
    for (std::size_t r = 0; r < scores.rows; ++r) {
      const auto row = scores.row(r);
      winners[chunks.begin(chunk) + r] =
          static_cast<Index>(std::ranges::max_element(row) - row.begin());
    }
  });
  return winners;
}

/// Blurs a row for each node along one axis of the grid. A Gaussian blur is one along each.
Matrix blurred(const Matrix& sums, const NodeGrid& grid, std::size_t axis, double radius,
               Run& run) {
  std::vector<double> weights(std::min(grid.side, static_cast<std::size_t>(6 * radius) + 1));
  for (std::size_t gap = 0; gap < weights.size(); ++gap) {
    weights[gap] = std::exp(-squared(static_cast<double>(gap) / radius) / 2);
  }
  const std::size_t stride = grid.stride(axis);
  Matrix result(sums.rows, sums.cols);
  const Chunks chunks{sums.rows, 128};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t node = chunks.begin(chunk); node < chunks.end(chunk); ++node) {
      const std::size_t place = grid.place(node, axis);
      const std::size_t end = std::min(grid.side, place + weights.size());
      for (std::size_t other = place - std::min(place, weights.size() - 1); other < end; ++other) {
        const double weight = weights[std::max(place, other) - std::min(place, other)];
        const auto term = sums.row(node - place * stride + other * stride);
        for (std::size_t c = 0; c < term.size(); ++c) result(node, c) += weight * term[c];
      }
    }
  });
  return result;
}

/// Each prototype becomes the mean of the rows, weighted by how near their winners are on the grid.
void train_once(Matrix& prototypes, const Matrix& rows, const NodeGrid& grid, double radius,
                Run& run) {
  const std::vector<Index> winners = best_matching_units(rows, prototypes, run);
  Matrix sums(grid.size(), rows.cols + 1);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    for (std::size_t c = 0; c < rows.cols; ++c) sums(winners[row], c) += rows(row, c);
    sums(winners[row], rows.cols) += 1;
  }
  for (std::size_t axis = 0; axis < grid.axes; ++axis)
    sums = blurred(sums, grid, axis, radius, run);
  for (std::size_t node = 0; node < sums.rows; ++node) {
    const double mass = sums(node, rows.cols);
    for (std::size_t c = 0; mass > 0 && c < rows.cols; ++c)
      prototypes(node, c) = sums(node, c) / mass;
  }
}

/// The winner's place, moved within its cell as far as the row lies towards the next prototypes.
double place_in_cell(std::span<const double> row, std::size_t node, std::size_t axis,
                     const Matrix& prototypes, const NodeGrid& grid) {
  const std::size_t place = grid.place(node, axis);
  const std::size_t back = place > 0 ? 1 : 0;
  const std::size_t ahead = place + 1 < grid.side ? 1 : 0;
  const auto before = prototypes.row(node - back * grid.stride(axis));
  const auto after = prototypes.row(node + ahead * grid.stride(axis));
  double along = 0;
  for (std::size_t c = 0; c < row.size(); ++c) {
    along += (row[c] - prototypes(node, c)) * (after[c] - before[c]);
  }
  const double square = squared_gap(before, after);
  const double cells = square > 0 ? static_cast<double>(back + ahead) * along / square : 0;
  return static_cast<double>(place) + std::tanh(2 * cells) / 2;
}

}  // namespace

MapResult map_by_som(const Space& space, const MapOptions& options, Run& run) {
  constexpr int kPasses = 40;
  constexpr double kLastRadius = 0.6;
  require_small_grid(options);
  const Observations observed(space, options, run);
  const Matrix& rows = observed.rows();
  const NodeGrid grid = choose_grid(options, rows.rows, observed.latent_axes());
  const Matrix sample = training_rows(rows, grid, run.seed());
  Matrix prototypes = flat_prototypes(sample, grid);
  const double first_radius = std::max(kLastRadius, static_cast<double>(grid.side) / 4);
  run.begin("Mapping");
  for (int pass = 0; pass < kPasses; ++pass) {
    const double done = static_cast<double>(pass) / (kPasses - 1);
    run.report(done);
    train_once(prototypes, sample, grid, first_radius * std::pow(kLastRadius / first_radius, done),
               run);
  }

  const std::vector<Index> winners = best_matching_units(rows, prototypes, run);
  Matrix positions(rows.rows, grid.axes);
  PointColumn nodes{"node", std::vector<double>(winners.begin(), winners.end()), true};
  PointColumn errors{"quantization_error", std::vector<double>(rows.rows)};
  double mean_error = 0;
  for_each_row(rows.view(), run, [&](std::size_t row) {
    for (std::size_t axis = 0; axis < grid.axes; ++axis) {
      positions(row, axis) = place_in_cell(rows.row(row), winners[row], axis, prototypes, grid);
    }
    errors.values[row] =
        observed.unit() * std::sqrt(squared_gap(rows.row(row), prototypes.row(winners[row])));
    mean_error += errors.values[row] / static_cast<double>(rows.rows);
  });
  MapResult result = observed.result(
      positions, fmt::format("Its grid of {} nodes has a mean quantisation error of {:.6g}.",
                             grid.describe(), mean_error));
  result.columns = {std::move(nodes), std::move(errors)};
  return result;
}

}  // namespace truemap
