#include <algorithm>
#include <cmath>
#include <utility>

#include "patches/quilt.hpp"

namespace truemap::patches {
namespace {

/// A row for each patch, and in it a value for each member.
using PerMember = std::vector<std::vector<double>>;

/// The squared distances between the members' places in the patch and in the map.
std::vector<double> gaps_of(const PlacedPatch& patch, const Matrix& map) {
  std::vector<double> gaps(patch.members.size());
  std::vector<double> place(map.cols);
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    patch.motion.apply(patch.coordinates.row(i), place);
    gaps[i] = squared_gap(place, map.row(patch.members[i]));
  }
  return gaps;
}

PerMember weigh(const Quilt& quilt) {
  PerMember weights;
  for (const PlacedPatch& patch : quilt.patches) {
    std::vector<double>& own = weights.emplace_back(gaps_of(patch, quilt.map));
    for (std::size_t i = 0; i < own.size(); ++i) {
      own[i] = patch.trust * patch.centrality(patch.coordinates.row(i)) * patch.agreement(own[i]);
    }
  }
  return weights;
}

/// Fits each patch to `target`, and moves each point to the mean of its places in the patches.
void alternate(Quilt& quilt, const PerMember& weights, const Matrix& target) {
  Matrix sums(target.rows, target.cols);
  std::vector<double> totals(target.rows);
  std::vector<double> place(target.cols);
  for (std::size_t p = 0; p < weights.size(); ++p) {
    PlacedPatch& patch = quilt.patches[p];
    patch.motion.improve(patch, target, weights[p]);
    for (std::size_t i = 0; i < patch.members.size(); ++i) {
      patch.motion.apply(patch.coordinates.row(i), place);
      totals[patch.members[i]] += weights[p][i];
      for (std::size_t axis = 0; axis < place.size(); ++axis) {
        sums(patch.members[i], axis) += weights[p][i] * place[axis];
      }
    }
  }
  for (std::size_t point = 0; point < sums.rows; ++point) {
    if (totals[point] == 0) continue;
    for (std::size_t axis = 0; axis < sums.cols; ++axis) {
      quilt.map(point, axis) = sums(point, axis) / totals[point];
    }
  }
}

/// The weighted sum of squared gaps, and a sum so small that it is as good as 0.
std::pair<double, double> stress_of(const Quilt& quilt, const PerMember& weights) {
  double stress = 0;
  double spread = 0;
  for (std::size_t p = 0; p < weights.size(); ++p) {
    const std::vector<double> gaps = gaps_of(quilt.patches[p], quilt.map);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      stress += weights[p][i] * gaps[i];
      spread += weights[p][i] * quilt.patches[p].spread;
    }
  }
  return {stress, 1e-12 * spread};
}

/// Nesterov's momentum carries a bend across the whole map, which alternating alone is slow to do.
bool settle(Quilt& quilt, const PerMember& weights, Run& run) {
  constexpr int kMostSteps = 2000;
  constexpr int kStepsPerCheck = 20;
  constexpr double kLeastGain = 1e-3;
  Matrix ahead = quilt.map;
  double last_stress = stress_of(quilt, weights).first;
  for (int step = 1; step <= kMostSteps; ++step) {
    run.poll();
    const Matrix before = quilt.map;
    alternate(quilt, weights, ahead);
    const double momentum = (step - 1.0) / (step + 2.0);
    for (std::size_t i = 0; i < ahead.values.size(); ++i) {
      ahead.values[i] = quilt.map.values[i] + momentum * (quilt.map.values[i] - before.values[i]);
    }
    if (step % kStepsPerCheck != 0) continue;
    const auto [stress, negligible] = stress_of(quilt, weights);
    if (std::exchange(last_stress, stress) - stress <= kLeastGain * stress + negligible)
      return true;
  }
  return false;
}

}  // namespace

void polish(Quilt& quilt, Run& run) {
  constexpr int kReweighings = 3;
  for (int round = 0; round < kReweighings; ++round) {
    quilt.converged = settle(quilt, weigh(quilt), run);
  }
  for (PlacedPatch& patch : quilt.patches) {
    double squares = 0;
    for (const double gap : gaps_of(patch, quilt.map)) {
      if (patch.spread > 0) squares += std::min(gap / patch.spread, kMostResidual * kMostResidual);
      if (patch.spread > 0 && patch.agreement(gap) == 0) ++patch.outvoted;
    }
    patch.residual = std::sqrt(squares / static_cast<double>(patch.members.size()));
  }
}

}  // namespace truemap::patches
