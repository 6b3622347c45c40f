#pragma once

#include <cstddef>

#include "kernels/forces.hpp"

namespace truemap::kernels {

/// Fixed points that act on one free point.
struct Anchors {
  std::size_t dimensions;
  std::size_t count;         ///< A multiple of `kWidestVector`.
  const float* coordinates;  ///< `count` first coordinates, then as many second ones, and so on.
  const float* distances;    ///< To the free point in the data, or `kUnknown`.
};

/// Adds `mass` times the anchors' spring forces on `point` to `sums`, which has one more
/// coordinate for their weights. `scratch` has room for `count` floats.
void add_pull(const Weighting& weighting, float radius, float mass, const Anchors& anchors,
              const float* point, float* scratch, float* sums);

/// `out[i]` becomes the squared distance from `point` to the anchor i, or `kUnknown` where that
/// has no distance in the data.
void squares_to(const Anchors& anchors, const float* point, float* out);

}  // namespace truemap::kernels
