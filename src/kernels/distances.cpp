#include "kernels/distances.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/distances.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

template <Term kTerm>
HWY_INLINE Floats add_term(Floats a, Floats b, Floats sum) {
  if constexpr (kTerm == Term::Square) {
    const Floats difference = a - b;
    return hn::MulAdd(difference, difference, sum);
  } else if constexpr (kTerm == Term::Absolute) {
    return sum + hn::Abs(a - b);
  } else {
    return sum + hn::IfThenZeroElse(a == b, all(1));
  }
}

HWY_INLINE Floats finish(const Formula& formula, Floats sum, Floats totals) {
  if (formula.finish == Finish::Root) return hn::Sqrt(sum);
  if (formula.finish == Finish::Scaled) return sum * all(static_cast<float>(formula.factor));
  const Floats share =
      formula.finish == Finish::OverTotals ? sum / totals : (sum + sum) / (totals + sum);
  return hn::IfThenZeroElse(sum == all(0), share);
}

// Four rows by two vectors of sums keep the arithmetic units busy and fit in 16 registers.
constexpr std::size_t kTileRows = 4;

template <Term kTerm>
HWY_INLINE void tile_block(const Formula& formula, const PointRows& points,
                           std::span<const Index> rows, const float* strip, const float* totals,
                           float* out, std::size_t out_stride) {
  const float* row[kTileRows];
  Floats left[kTileRows];
  Floats right[kTileRows];
  HWY_UNROLL(4)
  for (std::size_t r = 0; r < kTileRows; ++r) {
    row[r] = points.values + rows[std::min(r, rows.size() - 1)] * points.stride;
    left[r] = right[r] = all(0);
  }
  for (std::size_t feature = 0; feature < points.features; ++feature) {
    const Floats left_values = load(strip + feature * kStrip);
    const Floats right_values = load(strip + feature * kStrip + kLanes);
    HWY_UNROLL(4)
    for (std::size_t r = 0; r < kTileRows; ++r) {
      const Floats value = all(row[r][feature]);
      left[r] = add_term<kTerm>(value, left_values, left[r]);
      right[r] = add_term<kTerm>(value, right_values, right[r]);
    }
  }
  HWY_UNROLL(4)
  for (std::size_t r = 0; r < kTileRows; ++r) {
    if (r >= rows.size()) break;
    const Floats total = all(points.totals[rows[r]]);
    store(finish(formula, left[r], total + load(totals)), out + r * out_stride);
    store(finish(formula, right[r], total + load(totals + kLanes)), out + r * out_stride + kLanes);
  }
}

template <Term kTerm>
void tile_of(const Formula formula, const PointRows points, std::span<const Index> rows,
             const PointStrips columns, float* out, std::size_t out_stride) {
  for (std::size_t c = 0; c < columns.strips * kStrip; c += 2 * kLanes) {
    const float* strip = columns.values + c / kStrip * kStrip * points.features + c % kStrip;
    for (std::size_t r = 0; r < rows.size(); r += kTileRows) {
      tile_block<kTerm>(formula, points, rows.subspan(r), strip, columns.totals + c,
                        out + r * out_stride + c, out_stride);
    }
  }
}

template <Term kTerm>
void list_of(const Formula formula, const PointRows points, Index from, std::span<const Index> to,
             float* out) {
  constexpr std::size_t kLookAhead = 8;
  const float* origin = points.values + from * points.stride;
  const bool needs_totals =
      formula.finish == Finish::OverTotals || formula.finish == Finish::OverUnion;
  for (std::size_t begin = 0; begin < to.size(); begin += kLanes) {
    const std::size_t count = std::min(kLanes, to.size() - begin);
    float sums[kLanes] = {};
    float totals[kLanes] = {};
    for (std::size_t i = 0; i < count; ++i) {
      const float* other = points.values + to[begin + i] * points.stride;
      const float* later =
          points.values + to[std::min(begin + i + kLookAhead, to.size() - 1)] * points.stride;
      Floats sum = all(0);
      for (std::size_t feature = 0; feature < points.features; feature += kLanes) {
        hwy::Prefetch(later + feature);
        sum = add_term<kTerm>(load(origin + feature), load(other + feature), sum);
      }
      sums[i] = sum_of(sum);
      if (needs_totals) totals[i] = points.totals[from] + points.totals[to[begin + i]];
    }
    store(finish(formula, load(sums), load(totals)), sums);
    std::copy_n(sums, count, out + begin);
  }
}

void tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
          const PointStrips& columns, float* out, std::size_t out_stride) {
  const auto loop = formula.term == Term::Square     ? tile_of<Term::Square>
                    : formula.term == Term::Absolute ? tile_of<Term::Absolute>
                                                     : tile_of<Term::Unequal>;
  loop(formula, points, rows, columns, out, out_stride);
}

void list(const Formula& formula, const PointRows& points, Index from, std::span<const Index> to,
          float* out) {
  const auto loop = formula.term == Term::Square     ? list_of<Term::Square>
                    : formula.term == Term::Absolute ? list_of<Term::Absolute>
                                                     : list_of<Term::Unequal>;
  loop(formula, points, from, to, out);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(tile);
HWY_EXPORT(list);

void distance_tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
                   const PointStrips& columns, float* out, std::size_t out_stride) {
  HWY_DYNAMIC_DISPATCH(tile)(formula, points, rows, columns, out, out_stride);
}

void distance_list(const Formula& formula, const PointRows& points, Index from,
                   std::span<const Index> to, float* out) {
  HWY_DYNAMIC_DISPATCH(list)(formula, points, from, to, out);
}

}  // namespace truemap::kernels
#endif
