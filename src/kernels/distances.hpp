#pragma once

#include <cstddef>
#include <span>

#include "kernels/lanes.hpp"
#include "truemap/matrix.hpp"

namespace truemap::kernels {

/// What each feature adds to a pair's sum.
enum class Term { Square, Absolute, Unequal };

/// How the sum becomes a distance. `totals` is the sum of both rows' values.
enum class Finish {
  Root,  ///< Of a sum of squares.

  Scaled,      ///< sum · factor
  OverTotals,  ///< sum / totals
  OverUnion    ///< 2 · sum / (totals + sum)
};

struct Formula {
  Term term = Term::Square;
  Finish finish = Finish::Root;
  double factor = 1;
};

/// Points one after another, each padded with zeros to `stride`, a multiple of `kWidestVector`.
struct PointRows {
  const float* values;
  const float* totals;
  std::size_t features;
  std::size_t stride;
};

inline constexpr std::size_t kStrip = 4 * kWidestVector;

/// Points in strips of `kStrip`. A strip holds its points' first feature, then their second.
struct PointStrips {
  const float* values;
  const float* totals;
  std::size_t strips;
};

/// `out[r * out_stride + c]` becomes the distance from point `rows[r]` to the strips' point c.
void distance_tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
                   const PointStrips& columns, float* out, std::size_t out_stride);

/// `out[i]` becomes the distance from the point `from` of `origins` to the point `to[i]`.
void distance_list(const Formula& formula, const PointRows& origins, Index from,
                   const PointRows& points, std::span<const Index> to, float* out);

}  // namespace truemap::kernels
