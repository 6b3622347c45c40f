#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "kernels/rank_lookup.hpp"
#include "space/nearest.hpp"

namespace truemap {

/// Estimates the rank that a distance has from a point, by a small table for each point: its
/// distances at a few fixed ranks. Equal distances share their lowest rank.
class RankTables {
 public:
  /// The ranks up to this come from a point's nearest, and the others from a sample.
  static constexpr std::size_t kListed = 20;

  /// Unfilled.
  explicit RankTables(std::size_t points);

  /// For each of `points`, sets the ranks beyond its known nearest from its distances to a sample
  /// of all. Its nearest must be set. The tables count in multiples of `unit`.
  void set_far(const Distances& distances, std::span<const Index> points, double unit, Run& run);
  /// `distance_at(i)` is the distance to the neighbour of rank i + 1, or `kUnknown`. The far ranks
  /// must be set after this.
  template <class DistanceAt>
  void set_nearest(Index point, DistanceAt distance_at) {
    float* table = of(point);
    for (std::size_t knot = 1; knot < kListedKnots; ++knot) {
      table[knot] =
          std::max(table[knot - 1], distance_at(static_cast<std::size_t>(ranks_[knot]) - 1));
    }
  }
  /// Gives `point` the far ranks of one that lies beside it.
  void copy_far(Index from, Index point);

  /// The square roots of the knots' ranks, which on a plane grow in step with the distance.
  const kernels::KnotValues& roots() const { return roots_; }
  const float* of(std::size_t point) const { return knots_.data() + point * kernels::kKnots; }

  /// `kernels::look_up` for one distance.
  float look_up(const kernels::KnotValues& values, Index point, float distance) const {
    if (!(distance < kUnknown)) return distance;
    const float* table = of(point);
    unsigned below = 0;
    for (std::size_t knot = 0; knot < kernels::kKnots; ++knot)
      below += table[knot] < distance ? 1 : 0;
    const std::size_t low = std::clamp<std::size_t>(below, 1, kernels::kKnots - 1) - 1;
    const float share = (distance - table[low]) / std::max(table[low + 1] - table[low], 1e-37F);
    return values[low] + (values[low + 1] - values[low]) * std::min(share, 1.0F);
  }

 private:
  static constexpr std::size_t kListedKnots = 7;

  float* of(std::size_t point) { return knots_.data() + point * kernels::kKnots; }

  kernels::KnotValues ranks_{};
  kernels::KnotValues roots_{};
  FloatBuffer knots_;
};

/// The tables of all points. `nearest` has `RankTables::kListed` for each, or all others.
RankTables rank_tables(const Distances& distances, const NeighborLists& nearest, Run& run);

}  // namespace truemap
