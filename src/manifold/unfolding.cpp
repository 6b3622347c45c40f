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
struct Cord {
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

double squared_span(const Cord& cord, const Matrix& points) {
  return squared_gap(points.row(cord.from), points.row(cord.to));
}

Matrix side_by_side(const Matrix& left, const Matrix& right) {
  Matrix both(left.rows, left.cols + right.cols);
  for (std::size_t row = 0; row < both.rows; ++row) {
    std::ranges::copy(right.row(row), std::ranges::copy(left.row(row), both.row(row).begin()).out);
  }
  return both;
}

/// The alternating direction method of multipliers, on a low-rank factor of the Gram matrix. Each
/// cord has a vector of its own that is never too long, and is tied to its ends by a spring.
class Unfolder {
 public:
  Unfolder(const NeighborGraph& graph, const Matrix& start, Run& run)
      : run_(run), points_(graph.size(), 0), cords_at_(graph.size()) {
    const double typical = median(graph.lengths, 0);
    for (Index point = 0; point < graph.size(); ++point) {
      for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
        const Index other = graph.targets[at];
        if (other < point) continue;
        cords_at_[point].push_back(cords_.size());
        cords_at_[other].push_back(cords_.size());
        const double length = graph.lengths[at];
        cords_.push_back({point, other, length, 1 / std::max({length, typical / 20, 1e-12})});
      }
    }
    plan_ = plan_elimination(laplacian(&Cord::guess), run);
    guess_multipliers(start);
    reaches_ = Matrix(cords_.size(), 0);

    // An axis of exact zeros could never grow.
    Matrix axes = side_by_side(start, Matrix(start.rows, kAxesAtOnce - start.cols));
    Random random(0);
    for (double& value : axes.values) value += 1e-3 * typical * random.normal();
    add_axes(axes);
  }

  const Matrix& points() const { return points_; }

  /// Stiffens the springs where the force is, and takes some steps with them.
  void take_round() {
    for (std::size_t c = 0; c < cords_.size(); ++c) {
      Cord& cord = cords_[c];
      const double stiffness = least_stiffness_ * cord.guess + 8 * cord.multiplier;
      const double kept = share_allowed(c);
      const double gain = kept + (1 - kept) * cord.stiffness / stiffness;
      for (double& value : reaches_.row(c)) value *= gain;
      cord.stiffness = stiffness;
    }
    const Cholesky factor = factorize(&Cord::stiffness);
    Matrix forces = points_;
    for (std::size_t c = 0; c < cords_.size(); ++c) add_pull(c, forces);
    for (int step = 0; step < kStepsInRound; ++step) {
      points_ = factor.solve(forces, run_);
      center(points_);
      forces = points_;
      follow_points(forces);
    }
  }

  /// What the cords that are still too long add to the sum of squares, to first order.
  double excess() const {
    double sum = 0;
    for (const Cord& cord : cords_) {
      const double square = squared_span(cord, points_) - cord.length * cord.length;
      sum += cord.multiplier * std::max(square, 0.0);
    }
    return sum;
  }

  /// By duality, no unfolding in any dimension has a sum of squares above the cost of some weights
  /// over the least eigenvalue of their Laplacian. Its eigenvectors are the axes that gain most.
  std::pair<double, Matrix> upper_bound() const {
    // A little weight on each cord keeps the slack ones from cutting the graph.
    const auto weight = [](const Cord& cord) {
      return cord.multiplier + kGapWanted / 4 * cord.guess;
    };
    Eigenpairs loosest = loosest_modes(weight);
    return {cost(weight) / loosest.values.front(), std::move(loosest.vectors)};
  }

  void add_axes(const Matrix& axes) {
    const std::size_t first = points_.cols;
    require_memory(2.0 * static_cast<double>(cords_.size() * (first + axes.cols)) * sizeof(double),
                   fmt::format("unfolding {} links", cords_.size()));
    points_ = side_by_side(points_, axes);
    reaches_ = side_by_side(reaches_, Matrix(cords_.size(), axes.cols));
    for (std::size_t c = 0; c < cords_.size(); ++c) {
      for (std::size_t axis = first; axis < points_.cols; ++axis) {
        reaches_(c, axis) = points_(cords_[c].from, axis) - points_(cords_[c].to, axis);
      }
    }
  }

 private:
  template <class Weight>
  double cost(Weight weight) const {
    double sum = 0;
    for (const Cord& cord : cords_) sum += std::invoke(weight, cord) * cord.length * cord.length;
    return sum;
  }

  template <class Weight>
  SparseSymmetric laplacian(Weight weight) const {
    const auto fill = [&](Index point, RowSums& sums) {
      for (const std::size_t c : cords_at_[point]) {
        const Cord& cord = cords_[c];
        sums.add(point, std::invoke(weight, cord));
        sums.add(cord.from == point ? cord.to : cord.from, -std::invoke(weight, cord));
      }
    };
    return assemble(cords_at_.size(), fill, run_);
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
    const auto normalize = [&](double Cord::* weight) {
      const double gain = sum_of_squares(start) / cost(weight);
      for (Cord& cord : cords_) cord.*weight *= gain;
    };
    const Matrix stretched = factorize(&Cord::guess).solve(start, run_);
    for (Cord& cord : cords_) {
      cord.multiplier = cord.guess * cord.guess * std::sqrt(squared_span(cord, stretched));
    }
    normalize(&Cord::guess);
    normalize(&Cord::multiplier);
    for (Cord& cord : cords_) cord.multiplier = cord.guess = (cord.guess + cord.multiplier) / 2;
    // Springs whose least eigenvalue is under 1 would let the points fly apart.
    least_stiffness_ = 2 / loosest_modes(&Cord::guess).values.front();
  }

  /// How much of a cord's reach is its own vector. The rest is its force over its stiffness.
  double share_allowed(std::size_t c) const {
    const double reach = length_of(reaches_.row(c));
    return reach > cords_[c].length ? cords_[c].length / reach : 1;
  }

  void add_pull(std::size_t c, Matrix& forces) {
    Cord& cord = cords_[c];
    const double kept = share_allowed(c);
    cord.multiplier = cord.stiffness * (1 - kept) / std::max(kept, 1e-6);
    const double gain = cord.stiffness * (2 * kept - 1);
    for (std::size_t axis = 0; axis < forces.cols; ++axis) {
      forces(cord.from, axis) += gain * reaches_(c, axis);
      forces(cord.to, axis) -= gain * reaches_(c, axis);
    }
  }

  void follow_points(Matrix& forces) {
    constexpr double kOverRelaxation = 1.6;
    for (std::size_t c = 0; c < cords_.size(); ++c) {
      if (c % 65536 == 0) run_.poll();
      const double gain = 1 - kOverRelaxation * share_allowed(c);
      const auto from = points_.row(cords_[c].from);
      const auto to = points_.row(cords_[c].to);
      const auto reach = reaches_.row(c);
      for (std::size_t axis = 0; axis < reach.size(); ++axis) {
        reach[axis] = gain * reach[axis] + kOverRelaxation * (from[axis] - to[axis]);
      }
      add_pull(c, forces);
    }
  }

  Run& run_;
  Matrix points_;
  std::vector<Cord> cords_;
  std::vector<std::vector<std::size_t>> cords_at_;
  /// A row for each cord: its own vector, lengthened by its force over its stiffness.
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
  Unfolder unfolder(graph, start, run);
  Unfolding result;
  for (double before = 0; !result.converged && result.steps < most_steps;) {
    unfolder.take_round();
    result.steps += kStepsInRound;
    const double spread = sum_of_squares(unfolder.points());
    const bool settling =
        std::abs(spread - std::exchange(before, spread)) < 3 * kGapWanted * spread;
    if (!settling && result.steps < most_steps) continue;

    auto [bound, loosest] = unfolder.upper_bound();
    result.gap = std::max(std::abs(bound - spread), unfolder.excess()) / spread;
    result.converged = result.gap <= kGapWanted;
    if (!result.converged && result.steps < most_steps &&
        unfolder.points().cols < kMostUnfoldedAxes && fills_its_axes(unfolder.points(), run)) {
      multiply(loosest, 0.03 * std::sqrt(spread));
      unfolder.add_axes(loosest);
    }
  }
  result.points = unfolder.points();
  return result;
}

}  // namespace truemap
