#pragma once

#include <span>

#include "kernels/lanes.hpp"
#include "truemap/matrix.hpp"

namespace truemap::kernels {

/// The nearest points seen so far, nearest first, and then `kUnknown`. Both arrays are `count`
/// rounded up to `kWidestVector` long.
struct Shortlist {
  float* distances;
  Index* points;
  std::size_t count;
};

/// Takes in each of `points` that is nearer than the list's last. An earlier one wins a tie.
/// `distances` is a multiple of `kWidestVector` long.
void offer(const Shortlist& list, std::span<const float> distances, const Index* points);

}  // namespace truemap::kernels
