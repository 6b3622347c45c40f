// MVU's semidefinite program, by the alternating direction method of multipliers (ADMM) on a
// low-rank (Burer-Monteiro) factor of the Gram matrix. A stiffness is a penalty parameter.

#include "manifold/unfolding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "base/machine.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "base/vectors.hpp"
#include "kernels/products.hpp"
#include "spectral/axes.hpp"
#include "spectral/cholesky.hpp"
#include "spectral/pca.hpp"
#include "spectral/smallest_eigenpairs.hpp"

namespace truemap {
namespace {

constexpr std::size_t kAxesAtOnce = kernels::kProductColumns;
constexpr std::size_t kMostUnfoldedAxes = 64;
constexpr int kStepsInRound = 40;
constexpr double kGapWanted = 1e-3;

/// A link as the solver sees it.
struct Constraint {
  Index from;
  Index to;
  double length;
  /// A smooth guess at its multiplier.
  double guess;
  /// The Lagrange multiplier of its constraint, which is its force over its length.
  double multiplier;
  double stiffness = 1;
};

double length_of(std::span<const double> vector) { return std::sqrt(dot(vector, vector)); }

double squared_span(const Constraint& constraint, const Matrix& points) {
  return squared_gap(points.row(constraint.from), points.row(constraint.to));
}

Matrix side_by_side(const Matrix& left, const Matrix& right) {
  Matrix both(left.rows, left.cols + right.cols);
  for (std::size_t row = 0; row < both.rows; ++row) {
    std::ranges::copy(right.row(row), std::ranges::copy(left.row(row), both.row(row).begin()).out);
  }
  return both;
}

/// Each link has a vector of its own that is never too long, and is tied to its ends by a spring.
class AdmmSolver {
 public:
  AdmmSolver(const NeighborGraph& graph, const Matrix& start, Run& run)
      : run_(run), points_(graph.size(), 0), constraints_at_(graph.size()) {
    const double typical = median(graph.lengths, 0);
    for (Index point = 0; point < graph.size(); ++point) {
      for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
        const Index other = graph.targets[at];
        if (other < point) continue;
        constraints_at_[point].push_back(constraints_.size());
        constraints_at_[other].push_back(constraints_.size());
        const double length = graph.lengths[at];
        constraints_.push_back({point, other, length, 1 / std::max({length, typical / 20, 1e-12})});
      }
    }
    plan_ = plan_elimination(laplacian(&Constraint::guess), run);
    guess_multipliers(start);
    reaches_ = Matrix(constraints_.size(), 0);

    // An axis of exact zeros could never grow.
    Matrix axes = side_by_side(start, Matrix(start.rows, kAxesAtOnce - start.cols));
    Random random(0);
    for (double& value : axes.values) value += 1e-3 * typical * random.normal();
    add_axes(axes);
  }

  const Matrix& points() const { return points_; }

  /// Stiffens the springs where the force is, and takes some steps with them.
  void take_round() {
    for (std::size_t c = 0; c < constraints_.size(); ++c) {
      Constraint& constraint = constraints_[c];
      const double stiffness = least_stiffness_ * constraint.guess + 8 * constraint.multiplier;
      const double kept = share_allowed(c);
      const double gain = kept + (1 - kept) * constraint.stiffness / stiffness;
      for (double& value : reaches_.row(c)) value *= gain;
      constraint.stiffness = stiffness;
    }
    const Cholesky factor = factorize(&Constraint::stiffness);
    Matrix forces = points_;
    for (std::size_t c = 0; c < constraints_.size(); ++c) add_pull(c, forces);
    for (int step = 0; step < kStepsInRound; ++step) {
      points_ = factor.solve(forces, run_);
      center(points_);
      forces = points_;
      follow_points(forces);
    }
  }

  /// What the links that are still too long add to the sum of squares, to first order.
  double excess() const {
    double sum = 0;
    for (const Constraint& constraint : constraints_) {
      const double square =
          squared_span(constraint, points_) - constraint.length * constraint.length;
      sum += constraint.multiplier * std::max(square, 0.0);
    }
    return sum;
  }

  /// By duality, no unfolding in any dimension has a sum of squares above the cost of some weights
  /// over the least eigenvalue of their Laplacian. Its eigenvectors are the axes that gain most.
  std::pair<double, Matrix> upper_bound() const {
    // A little weight on each link keeps the slack ones from cutting the graph.
    const auto weight = [](const Constraint& constraint) {
      return constraint.multiplier + kGapWanted / 4 * constraint.guess;
    };
    Eigenpairs loosest = loosest_modes(weight);
    return {cost(weight) / loosest.values.front(), std::move(loosest.vectors)};
  }

  void add_axes(const Matrix& axes) {
    const std::size_t first = points_.cols;
    require_memory(
        2.0 * static_cast<double>(constraints_.size() * (first + axes.cols)) * sizeof(double),
        fmt::format("unfolding {} links", constraints_.size()));
    points_ = side_by_side(points_, axes);
    reaches_ = side_by_side(reaches_, Matrix(constraints_.size(), axes.cols));
    for (std::size_t c = 0; c < constraints_.size(); ++c) {
      for (std::size_t axis = first; axis < points_.cols; ++axis) {
        reaches_(c, axis) = points_(constraints_[c].from, axis) - points_(constraints_[c].to, axis);
      }
    }
  }

 private:
  template <class Weight>
  double cost(Weight weight) const {
    double sum = 0;
    for (const Constraint& constraint : constraints_)
      sum += std::invoke(weight, constraint) * constraint.length * constraint.length;
    return sum;
  }

  template <class Weight>
  SparseSymmetric laplacian(Weight weight) const {
    const auto fill = [&](Index point, RowSums& sums) {
      for (const std::size_t c : constraints_at_[point]) {
        const Constraint& constraint = constraints_[c];
        sums.add(point, std::invoke(weight, constraint));
        sums.add(constraint.from == point ? constraint.to : constraint.from,
                 -std::invoke(weight, constraint));
      }
    };
    return assemble(constraints_at_.size(), fill, run_);
  }

  template <class Weight>
  Cholesky factorize(Weight weight) const {
    const SparseSymmetric springs = laplacian(weight);
    return {springs, 1e-13 * eigenvalue_bound(springs), plan_, run_};
  }

  template <class Weight>
  Eigenpairs loosest_modes(Weight weight) const {
    return smallest_eigenpairs(laplacian(weight), kAxesAtOnce, std::vector(points_.rows, 1.0),
                               Accuracy::Start, run_);
  }

  /// Half of the guess is an even force. The rest is the force that springs would bear if each
  /// point pulled outwards, which finds the bottlenecks.
  void guess_multipliers(const Matrix& start) {
    const auto normalize = [&](double Constraint::* weight) {
      const double gain = sum_of_squares(start) / cost(weight);
      for (Constraint& constraint : constraints_) constraint.*weight *= gain;
    };
    const Matrix stretched = factorize(&Constraint::guess).solve(start, run_);
    for (Constraint& constraint : constraints_) {
      constraint.multiplier =
          constraint.guess * constraint.guess * std::sqrt(squared_span(constraint, stretched));
    }
    normalize(&Constraint::guess);
    normalize(&Constraint::multiplier);
    for (Constraint& constraint : constraints_)
      constraint.multiplier = constraint.guess = (constraint.guess + constraint.multiplier) / 2;
    // Springs whose least eigenvalue is under 1 would let the points fly apart.
    least_stiffness_ = 2 / loosest_modes(&Constraint::guess).values.front();
  }

  /// How much of a link's reach is its own vector. The rest is its force over its stiffness.
  double share_allowed(std::size_t c) const {
    const double reach = length_of(reaches_.row(c));
    return reach > constraints_[c].length ? constraints_[c].length / reach : 1;
  }

  void add_pull(std::size_t c, Matrix& forces) {
    Constraint& constraint = constraints_[c];
    const double kept = share_allowed(c);
    constraint.multiplier = constraint.stiffness * (1 - kept) / std::max(kept, 1e-6);
    const double gain = constraint.stiffness * (2 * kept - 1);
    for (std::size_t axis = 0; axis < forces.cols; ++axis) {
      forces(constraint.from, axis) += gain * reaches_(c, axis);
      forces(constraint.to, axis) -= gain * reaches_(c, axis);
    }
  }

  void follow_points(Matrix& forces) {
    constexpr double kOverRelaxation = 1.6;
    for (std::size_t c = 0; c < constraints_.size(); ++c) {
      if (c % 65536 == 0) run_.poll();
      const double gain = 1 - kOverRelaxation * share_allowed(c);
      const auto from = points_.row(constraints_[c].from);
      const auto to = points_.row(constraints_[c].to);
      const auto reach = reaches_.row(c);
      for (std::size_t axis = 0; axis < reach.size(); ++axis) {
        reach[axis] = gain * reach[axis] + kOverRelaxation * (from[axis] - to[axis]);
      }
      add_pull(c, forces);
    }
  }

  Run& run_;
  Matrix points_;
  std::vector<Constraint> constraints_;
  std::vector<std::vector<std::size_t>> constraints_at_;
  /// A row for each link: its own vector, lengthened by its force over its stiffness.
  Matrix reaches_;
  Elimination plan_;
  double least_stiffness_ = 0;
};

bool fills_its_axes(const Matrix& points, Run& run) {
  const Matrix turned = along_principal_axes(points, points.cols, run);
  return sum_of_squares(first_columns(turned, std::min(turned.cols, points.cols - 1))) <
         (1 - 0.005 / static_cast<double>(points.cols)) * sum_of_squares(turned);
}

}  // namespace

Unfolding unfold(const NeighborGraph& graph, const Matrix& start, int most_steps, Run& run) {
  if (start.cols == 0) return {.points = start, .converged = true};
  run.begin("Unfolding");
  AdmmSolver solver(graph, start, run);
  Unfolding result;
  for (double before = 0; !result.converged && result.steps < most_steps;) {
    solver.take_round();
    result.steps += kStepsInRound;
    const double spread = sum_of_squares(solver.points());
    const bool settling =
        std::abs(spread - std::exchange(before, spread)) < 3 * kGapWanted * spread;
    if (!settling && result.steps < most_steps) continue;

    auto [bound, loosest] = solver.upper_bound();
    result.gap = std::max(std::abs(bound - spread), solver.excess()) / spread;
    result.converged = result.gap <= kGapWanted;
    if (!result.converged && result.steps < most_steps &&
        solver.points().cols < kMostUnfoldedAxes && fills_its_axes(solver.points(), run)) {
      multiply(loosest, 0.03 * std::sqrt(spread));
      solver.add_axes(loosest);
    }
  }
  result.points = solver.points();
  return result;
}

}  // namespace truemap
