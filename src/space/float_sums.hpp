#pragma once

#include <array>
#include <numeric>
#include <span>

#include "kernels/lanes.hpp"

namespace truemap {

/// In lanes of a fixed number, which the compiler can keep in vectors without changing a bit.
template <class TermAt>
float sum_of_floats(std::size_t count, TermAt term_at) {
  std::array<float, kWidestVector> lanes{};
  const std::size_t whole = count / kWidestVector;
  for (std::size_t step = 0; step < whole; ++step) {
    for (std::size_t lane = 0; lane < kWidestVector; ++lane) {
      lanes[lane] += term_at(step * kWidestVector + lane);
    }
  }
  for (std::size_t at = whole * kWidestVector; at < count; ++at) lanes[0] += term_at(at);
  return std::accumulate(lanes.begin(), lanes.end(), 0.0F);
}

inline float float_dot(std::span<const float> first, std::span<const float> second) {
  return sum_of_floats(first.size(), [&](std::size_t c) { return first[c] * second[c]; });
}

}  // namespace truemap
