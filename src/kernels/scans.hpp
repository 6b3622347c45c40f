#pragma once

#include <cstddef>
#include <span>

#include "kernels/lanes.hpp"
#include "truemap/matrix.hpp"

/// Passes over a row of distances. Each row is followed by `kWidestVector` of `kUnknown`, and each
/// output has that much room to spare.
namespace truemap::kernels {

/// `minima[g]` becomes the least of the values whose position is g modulo the count of minima,
/// which is a multiple of `kWidestVector`.
void group_minima(std::span<const float> row, std::span<float> minima);

/// Copies out the values from `low` to below `high`, with their positions, and returns their count.
std::size_t select_between(std::span<const float> row, float low, float high, float* values,
                           Index* positions);

/// Lists the positions whose value is below `limit` or below their own of `limits`, and returns
/// their count.
std::size_t find_below_either(std::span<const float> row, float limit, const float* limits,
                              Index* positions);

struct CountsBelow {
  std::size_t low = 0;
  std::size_t high = 0;
};

CountsBelow count_below(std::span<const float> row, float low, float high);
/// The same, and lists the positions of the values from `low` to below `high`, which should be few.
CountsBelow count_and_list(std::span<const float> row, float low, float high, Index* positions);

/// Over the pairs with a known d above 0, with r = d − scale · e.
struct SammonSums {
  double rr_over_d = 0;
  double re_over_d = 0;
  double ee_over_d = 0;
};

SammonSums sammon_sums(std::span<const float> d, const float* e, float scale);

}  // namespace truemap::kernels
