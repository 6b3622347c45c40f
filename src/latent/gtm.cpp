// Generative topographic mapping (GTM), fitted by expectation-maximisation (EM).

#include "latent/gtm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "base/minimize.hpp"
#include "base/squared.hpp"
#include "base/vectors.hpp"
#include "kernels/gaussians.hpp"
#include "latent/methods.hpp"
#include "latent/observations.hpp"
#include "spectral/axes.hpp"
#include "spectral/dense.hpp"
#include "spectral/small_cholesky.hpp"

namespace truemap {
namespace {

/// Without it, the likelihood of a few rows has no bound.
constexpr double kLeastVariance = 1e-8;

/// At each node: its position, 1, and Gaussians as wide as the spacing of their own coarser grid.
Matrix basis_functions(const NodeGrid& grid) {
  const NodeGrid coarse{std::clamp<std::size_t>((grid.side + 1) / 3, 2, 20), grid.axes};
  const Matrix centers = coarse.positions();
  const Matrix positions = grid.positions();
  const double width = 2 / static_cast<double>(coarse.side - 1);
  Matrix basis = padded_to(positions, grid.axes + 1 + centers.rows);
  for (std::size_t node = 0; node < basis.rows; ++node) {
    basis(node, grid.axes) = 1;
    for (std::size_t c = 0; c < centers.rows; ++c) {
      basis(node, grid.axes + 1 + c) =
          std::exp(-squared_gap(positions.row(node), centers.row(c)) / (2 * width * width));
    }
  }
  return basis;
}

}  // namespace

Gtm::Gtm(const Matrix& rows, const NodeGrid& grid)
    : rows_(rows),
      counted_rows_(widened(padded_to(rows, rows.cols + 1))),
      positions_(grid.positions()),
      basis_(basis_functions(grid)),
      prototypes_(flat_prototypes(rows, grid)) {
  // The noise starts as what the plane leaves along the next axis, and must span the nodes' gaps.
  for (std::size_t row = 0; row < rows.rows; ++row) {
    counted_rows_(row, rows.cols) = 1;
    if (rows.cols > grid.axes) variance_ += squared(rows(row, grid.axes));
  }
  variance_ = std::max({variance_ / static_cast<double>(rows.rows),
                        squared_gap(prototypes_.row(0), prototypes_.row(1)) / 4, kLeastVariance});
}

/// Turns scores into each node's share in each row. Returns the sum of the rows' log-likelihoods.
double Gtm::to_shares(Matrix& scores, const Matrix& rows, std::size_t first) const {
  const double constant =
      std::log(static_cast<double>(prototypes_.rows)) +
      static_cast<double>(rows.cols) * std::log(2 * std::numbers::pi * variance_) / 2;
  double sum = 0;
  for (std::size_t r = 0; r < scores.rows; ++r) {
    const double best = std::ranges::max(scores.row(r));
    const double total = kernels::exponentiate(scores.row(r), best, 1 / variance_);
    const double gain = 1 / total;
    for (double& share : scores.row(r)) share *= gain;
    const auto row = rows.row(first + r);
    sum += std::log(total) + (best - dot(row, row) / 2) / variance_ - constant;
  }
  return sum;
}

double Gtm::step(Run& run) {
  // A fixed number of partial sums, so that threads cannot change the result.
  constexpr std::size_t kPartialSums = 8;
  const Chunks chunks{rows_.rows, kRowsScored};
  const std::size_t parts = std::min(kPartialSums, chunks.count());
  const NodeScorer scorer(prototypes_);
  std::vector<Matrix> sums(parts, Matrix(prototypes_.rows, counted_rows_.cols));
  std::vector<double> likelihoods(parts);
  run.parallel_for(parts, [&](std::size_t part, std::size_t) {
    for (std::size_t chunk = part; chunk < chunks.count(); chunk += parts) {
      const std::size_t first = chunks.begin(chunk);
      Matrix shares = scorer.scores(rows_, first, chunks.length(chunk));
      likelihoods[part] += to_shares(shares, rows_, first);
      kernels::add_product({shares.values.data(), prototypes_.rows, shares.rows, 1, shares.cols},
                           &counted_rows_(first, 0), counted_rows_.cols, sums[part].values.data());
    }
  });
  for (std::size_t part = 1; part < parts; ++part) {
    std::ranges::transform(sums[0].values, sums[part].values, sums[0].values.begin(), std::plus());
  }
  maximize(sums[0]);
  return std::accumulate(likelihoods.begin(), likelihoods.end(), 0.0) /
         static_cast<double>(rows_.rows);
}

/// `sums` has each node's sum of rows and then its mass, both weighted by its shares. The ridge
/// holds back the change of the weights, not their size, so the likelihood itself cannot fall.
void Gtm::maximize(const Matrix& sums) {
  const std::size_t features = rows_.cols;
  Matrix weighted = basis_;
  Matrix pulls(sums.rows, features);
  for (std::size_t node = 0; node < sums.rows; ++node) {
    const double mass = sums(node, features);
    for (double& value : weighted.row(node)) value *= mass;
    for (std::size_t c = 0; c < features; ++c) {
      pulls(node, c) = sums(node, c) - mass * prototypes_(node, c);
    }
  }
  const double ridge = 1e-3 * static_cast<double>(rows_.rows) / static_cast<double>(basis_.cols);
  const Matrix factor =
      cholesky(dense_product(as_left(basis_).transposed(), weighted), ridge).value();
  Matrix changes = dense_product(as_left(pulls).transposed(), basis_);
  for (std::size_t c = 0; c < features; ++c) solve_factored(factor, changes.row(c));
  const Matrix moves = dense_product(as_left(basis_), transpose_of(as_left(changes)));
  std::ranges::transform(prototypes_.values, moves.values, prototypes_.values.begin(), std::plus());

  double misfit = sum_of_squares(rows_);
  for (std::size_t node = 0; node < sums.rows; ++node) {
    const auto prototype = prototypes_.row(node);
    misfit += sums(node, features) * dot(prototype, prototype) - 2 * dot(prototype, sums.row(node));
  }
  variance_ = std::max(misfit / static_cast<double>(rows_.values.size()), kLeastVariance);
}

Gtm::Posterior Gtm::locate(const Matrix& rows, Run& run) const {
  const Chunks chunks{rows.rows, kRowsScored};
  const NodeScorer scorer(prototypes_);
  Matrix means(rows.rows, positions_.cols);
  std::vector<double> likelihoods(chunks.count());
  run.parallel_stage("Placing", chunks.count(), [&](std::size_t chunk, std::size_t) {
    Matrix shares = scorer.scores(rows, chunks.begin(chunk), chunks.length(chunk));
    likelihoods[chunk] = to_shares(shares, rows, chunks.begin(chunk));
    const Matrix part = dense_product(
        {shares.values.data(), shares.rows, positions_.rows, shares.cols, 1}, positions_);
    std::ranges::copy(part.values, &means(chunks.begin(chunk), 0));
  });
  return {std::move(means), std::accumulate(likelihoods.begin(), likelihoods.end(), 0.0) /
                                static_cast<double>(rows.rows)};
}

MapResult map_by_gtm(const Space& space, const MapOptions& options, Run& run) {
  constexpr int kMostSteps = 200;
  constexpr double kLeastGainPerAxis = 5e-5;
  require_small_grid(options);
  const Observations observed(space, options, run);
  const Matrix& rows = observed.rows();
  const NodeGrid grid = choose_grid(options, rows.rows, observed.latent_axes());
  Gtm model(training_rows(rows, grid, run.seed()), grid);
  run.begin("Mapping");
  double last = model.step(run);
  int steps = 1;
  bool gains = true;
  for (; gains && steps < kMostSteps; ++steps) {
    run.report(static_cast<double>(steps) / kMostSteps);
    const double now = model.step(run);
    gains = now - last > kLeastGainPerAxis * static_cast<double>(rows.cols);
    last = now;
  }
  const Gtm::Posterior found = model.locate(rows, run);
  MapResult result = observed.result(
      found.means,
      fmt::format(
          "After {} steps, its grid of {} nodes gives a row a mean log-likelihood of {:.6g}.",
          steps, grid.describe(), observed.in_data_units(found.log_likelihood)));
  note_termination(gains ? Termination::StepLimit : Termination::Converged,
                   "The likelihood was still rising", result.notes);
  return result;
}

}  // namespace truemap
