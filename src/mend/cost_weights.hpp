#pragma once

#include <algorithm>
#include <array>

#include "kernels/spots.hpp"
#include "space/rank_tables.hpp"

namespace truemap {

/// What each fault costs. At one k, a neighbour in one space costs 1/k for each rank beyond k that
/// it has in the other, as in trustworthiness and continuity. The weights are a mean over the
/// rings.
class CostWeights {
 public:
  /// A ring beyond those of the kernel, of which only a sample is looked at.
  static constexpr float kWideRing = 100;

  CostWeights(float false_neighbors, float tears);

  /// With a cost of `weight` times the area that the rings lose under the curve of neighbours kept
  /// against log k. It is the very nearest that count there, which the ranks' costs hardly see.
  CostWeights with_misses(float weight) const;
  /// That area, where every member of every ring is a false one.
  static float most_missed();

  /// For a map neighbour within this ring that has this rank in the data.
  float intruder(std::size_t ring, float rank) const {
    const float excess = std::max(rank - kernels::kRingSizes[ring], 0.0F);
    return by_ring_.per_rank[ring] * excess + by_ring_.per_miss[ring] * std::min(excess, 1.0F);
  }
  const kernels::RingWeights& by_ring() const { return by_ring_; }
  /// For the mean excess of the ranks within the wide ring.
  float wide() const { return wide_; }
  float false_neighbors() const { return false_neighbors_; }
  /// For the true neighbour at this place in a list. Nothing at `RankTables::kListed`.
  const kernels::TearPenalty& tear(std::size_t place) const { return tears_[place]; }

 private:
  float false_neighbors_;
  float wide_;
  kernels::RingWeights by_ring_;
  std::array<kernels::TearPenalty, RankTables::kListed + 1> tears_{};
};

}  // namespace truemap
