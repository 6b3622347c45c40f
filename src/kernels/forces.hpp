#pragma once

#include <cstddef>

#include "kernels/lanes.hpp"
#include "truemap/map.hpp"

namespace truemap::kernels {

/// The stress engine works on blocks of this many points. A block holds its points' first
/// coordinate, then their second, and so on.
inline constexpr std::size_t kBlock = 128;

/// A pair's weight: F(min(d, e)) if `either`, else data_share · F(d) + (1 − data_share) · F(e).
struct Weighting {
  Weight shape = Weight::Step;  ///< A step ends at each point's own radius.
  bool either = false;
  float data_share = 1;
  float length = 1;  ///< The sigmoid's middle, or the distance at which the inverse is 1.
  float width = 1;   ///< The sigmoid's standard deviation.
};

/// A block of pivots, and a block of points that they act on.
struct BlockPair {
  std::size_t dimensions;
  std::size_t pivot_count;
  const float* pivots;
  const float* pivot_radii;
  const float* distances;  ///< In the data: `kBlock` for each pivot.
  float* points;
};

/// For each pivot in turn, moves every point by min(1, rate · w) of its distance's error.
/// `pivots` and `points` may be one block: then `positions_at_turn` must be given, and gets where
/// each pivot stood at its turn.
void descend(const Weighting& weighting, float rate, const BlockPair& pair,
             float* positions_at_turn = nullptr);

/// Adds each pivot's spring force on each point to `sums`, a block with one more coordinate, which
/// gets the weights. A step is the mean of the steps at both points' radii.
void add_springs(const Weighting& weighting, const BlockPair& pair, const float* point_radii,
                 float* sums);

}  // namespace truemap::kernels
