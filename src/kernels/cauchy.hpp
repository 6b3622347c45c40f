#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/lanes.hpp"
#include "truemap/matrix.hpp"

/// The forces of t-SNE's Cauchy kernel, q = 1 / (1 + e²), in 2 or 3 dimensions. Each point gets
/// `dimensions + 1` sums: its force along each axis, and then a weight.
namespace truemap::kernels {

/// The points that are repelled together, one in each lane.
inline constexpr std::size_t kCauchyBlock = kWidestVector;

/// A point, or several at their centre of mass.
struct Body {
  float position[3];
  float mass;
};

/// For the block of bodies that begins at `block`, sums mass · q² · offset and mass · q over the
/// whole blocks that begin at `near` and the single bodies at `far`. `sums` gets the block's first
/// sums, then its second.
void cauchy_repulsion(std::size_t dimensions, const Body* bodies, Index block,
                      std::span<const Index> near, std::span<const Index> far, float* sums);

/// The links of point i are those from `starts[i]` to below `starts[i + 1]`. The last is followed
/// by `kWidestVector` more, which lead to any point.
struct WeightedLinks {
  std::span<const std::uint32_t> starts;
  const Index* targets;
  const float* weights;
};

/// For the points from `first` on, sums weight · q · offset and weight · q over their links.
/// `positions` has all points, one after another, and `sums` gets those of the listed ones.
void cauchy_attraction(std::size_t dimensions, const float* positions, Index first,
                       const WeightedLinks& links, float* sums);

}  // namespace truemap::kernels
