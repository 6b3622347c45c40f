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

/// Whether tiles take the dot-product form. With few features, subtracting is as fast.
inline bool takes_products(const Formula& formula, std::size_t features) {
  return formula.term == Term::Square && features > 12;
}
/// In that form, a pair whose squared distance comes to no more than this share of its two squared
/// lengths has lost too many digits, and is taken by subtraction.
inline constexpr float kLeastUncancelled = 1.0F / 128;
/// Longer dot products are summed in parts, which keeps their error small.
inline constexpr std::size_t kProductsInOneSum = 128;

/// Points one after another, each padded with zeros to `stride`, a multiple of `kWidestVector`.
/// Under `Term::Square`, a point's total is its squared length.
struct PointRows {
  const float* values;
  const float* totals;
  std::size_t features;
  std::size_t stride;
};

inline constexpr std::size_t kPanel = kWidestVector;
inline constexpr std::size_t kStrip = 4 * kPanel;

/// Whole strips of points, in panels. A panel holds its points' first feature, then their second.
struct PointStrips {
  const float* values;
  const float* totals;
  std::size_t strips;
};

/// Fills `values` and `totals` as `PointStrips` has them. The last point fills up the last strip.
void lay_out_strips(const PointRows& rows, std::span<const Index> points, float* values,
                    float* totals);

/// `out[r * out_stride + c]` becomes the distance from point `rows[r]` to the strips' point c.
void distance_tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
                   const PointStrips& columns, float* out, std::size_t out_stride);

/// `out[i]` becomes the distance from the point `from` of `origins` to the point `to[i]`.
void distance_list(const Formula& formula, const PointRows& origins, Index from,
                   const PointRows& points, std::span<const Index> to, float* out);

}  // namespace truemap::kernels
