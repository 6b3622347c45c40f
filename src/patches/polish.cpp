// Generalised Procrustes analysis, by alternating and iteratively reweighted least squares (IRLS).

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "patches/layout.hpp"
#include "spectral/axes.hpp"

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

PerMember weigh(const PatchLayout& layout) {
  PerMember weights;
  for (const PlacedPatch& patch : layout.patches) {
    std::vector<double>& own = weights.emplace_back(gaps_of(patch, layout.map));
    for (std::size_t i = 0; i < own.size(); ++i) {
      own[i] = patch.trust * patch.centrality(patch.coordinates.row(i)) * patch.agreement(own[i]);
    }
  }
  return weights;
}

/// Fits each patch to `target`, and moves each point to the mean of its places in the patches.
void alternate(PatchLayout& layout, const PerMember& weights, const Matrix& target) {
  Matrix sums(target.rows, target.cols);
  std::vector<double> totals(target.rows);
  std::vector<double> place(target.cols);
  for (std::size_t p = 0; p < weights.size(); ++p) {
    PlacedPatch& patch = layout.patches[p];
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
      layout.map(point, axis) = sums(point, axis) / totals[point];
    }
  }
}

/// The weighted sum of squared gaps, and a sum so small that it is as good as 0.
std::pair<double, double> stress_of(const PatchLayout& layout, const PerMember& weights) {
  double stress = 0;
  double spread = 0;
  for (std::size_t p = 0; p < weights.size(); ++p) {
    const std::vector<double> gaps = gaps_of(layout.patches[p], layout.map);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      stress += weights[p][i] * gaps[i];
      spread += weights[p][i] * layout.patches[p].spread;
    }
  }
  return {stress, 1e-12 * spread};
}

/// Nesterov's momentum carries a bend across the whole map, which alternating alone is slow to do.
bool settle(PatchLayout& layout, const PerMember& weights, Run& run) {
  constexpr int kMostSteps = 2000;
  constexpr int kStepsPerCheck = 20;
  constexpr double kLeastGain = 1e-3;
  Matrix ahead = layout.map;
  double last_stress = stress_of(layout, weights).first;
  for (int step = 1; step <= kMostSteps; ++step) {
    run.poll();
    const Matrix before = layout.map;
    alternate(layout, weights, ahead);
    const double momentum = (step - 1.0) / (step + 2.0);
    for (std::size_t i = 0; i < ahead.values.size(); ++i) {
      ahead.values[i] = layout.map.values[i] + momentum * (layout.map.values[i] - before.values[i]);
    }
    if (step % kStepsPerCheck != 0) continue;
    const auto [stress, negligible] = stress_of(layout, weights);
    if (std::exchange(last_stress, stress) - stress <= kLeastGain * stress + negligible)
      return true;
  }
  return false;
}

/// How much larger the patches are than their members' places in the map, as a rule.
double scale_to_patches(const PatchLayout& layout) {
  std::vector<double> ratios;
  for (const PlacedPatch& patch : layout.patches) {
    double own = 0;
    double in_map = 0;
    for (std::size_t i = 1; i < patch.members.size(); ++i) {
      own += squared_gap(patch.coordinates.row(i), patch.coordinates.row(0));
      in_map += squared_gap(layout.map.row(patch.members[i]), layout.map.row(patch.members[0]));
    }
    if (in_map > 0) ratios.push_back(std::sqrt(own / in_map));
  }
  return median(std::move(ratios), 1);
}

void measure_residuals(PatchLayout& layout) {
  for (PlacedPatch& patch : layout.patches) {
    if (patch.spread == 0) continue;
    double squares = 0;
    patch.outvoted.clear();
    const std::vector<double> gaps = gaps_of(patch, layout.map);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      squares += std::min(gaps[i] / patch.spread, kMostResidual * kMostResidual);
      if (patch.agreement(gaps[i]) == 0) patch.outvoted.push_back(patch.members[i]);
    }
    patch.residual = std::sqrt(squares / static_cast<double>(patch.members.size()));
  }
}

}  // namespace

void lay_on(PatchLayout& layout, Matrix sketch, Run& run) {
  layout.map = std::move(sketch);
  // Noise lengthens paths far more than it widens patches.
  multiply(layout.map, scale_to_patches(layout));
  run.parallel_for(layout.patches.size(), [&](std::size_t p, std::size_t) {
    PlacedPatch& patch = layout.patches[p];
    patch.motion.fit(patch, layout.map, std::vector<double>(patch.members.size(), 1));
  });
  measure_residuals(layout);
}

void polish(PatchLayout& layout, Run& run) {
  constexpr int kReweighings = 3;
  for (int round = 0; round < kReweighings; ++round) {
    layout.converged = settle(layout, weigh(layout), run);
  }
  measure_residuals(layout);
}

}  // namespace truemap::patches
