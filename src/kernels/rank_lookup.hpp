#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "kernels/lanes.hpp"

namespace truemap::kernels {

/// A point's rank table has its distances to the points of this many fixed ranks, the first 0.
inline constexpr std::size_t kKnots = 16;

/// What each knot stands for. Between knots the value is linear in the distance.
using KnotValues = std::array<float, kKnots>;

/// Replaces each distance by its value in `table`. Their count is a multiple of `kWidestVector`.
/// Tied knots give their lowest value, and `kUnknown` stays.
void look_up(const KnotValues& values, const float* table, std::span<float> distances);

/// The same, but by the lesser of two values: that in `table`, and that in the distance's own
/// table. `others` has the first knot of `kWidestVector` tables, then their second, and so on.
void look_up_lesser(const KnotValues& values, const float* table, const float* others,
                    std::span<float> distances);

}  // namespace truemap::kernels
