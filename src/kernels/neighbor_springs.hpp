#pragma once

#include <cstddef>
#include <span>

#include "truemap/matrix.hpp"

namespace truemap::kernels {

/// Point i's springs are those from `starts[i]` to below `starts[i + 1]`. The last is followed by
/// `kWidestVector` more, which lead to any point.
struct SpringLists {
  const std::size_t* starts;
  const Index* targets;
  const float* lengths;
};

/// A map, point after point.
struct MapPoints {
  const float* positions;
  std::size_t dimensions;
};

/// Adds the force of the springs of up to `kBlock` points to `sums`, as `add_springs` does. Where
/// `slack` is given, a spring counts only if it is stretched beyond its point's value there.
void add_listed_springs(const SpringLists& springs, const MapPoints& map,
                        std::span<const Index> points, float weight, const float* slack,
                        float* sums);

}  // namespace truemap::kernels
