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
  if (formula.finish == Finish::Root) return root(sum);
  if (formula.finish == Finish::Scaled) return sum * all(static_cast<float>(formula.factor));
  const Floats share =
      formula.finish == Finish::OverTotals ? sum / totals : (sum + sum) / (totals + sum);
  return hn::IfThenZeroElse(sum == all(0), share);
}

// A block's sums stay in registers, of which the widest vectors have 32 and the others 16.
constexpr std::size_t kTileRows = 4;
constexpr std::size_t kTileVectors = kLanes == kWidestVector ? 4 : 2;

/// One of a block's rows. Where the rows run out, the last stands in again.
struct BlockRow {
  const float* values;
  float* out;
  float total;
};

// Not inlined: the caller's constants would take registers that the sums need.
template <Term kTerm, bool kRoot>
HWY_NOINLINE void tile_block(Formula formula, std::size_t features, const BlockRow* rows,
                             const float* strip, const float* totals, std::size_t column,
                             const float* ahead) {
  // Known at compile time, the commonest finish needs no branch and no totals.
  if constexpr (kRoot) formula.finish = Finish::Root;
  Floats sums[kTileRows * kTileVectors];
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kTileRows * kTileVectors; ++i) {
    sums[i] = all(0);
    hwy::Prefetch(rows[i / kTileVectors].out + column + kStrip + i % kTileVectors * kLanes);
  }
  for (std::size_t feature = 0; feature < features; ++feature) {
    hwy::Prefetch(ahead + feature * (kStrip / 4));
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kTileRows * kTileVectors; ++i) {
      sums[i] = add_term<kTerm>(load(strip + feature * kStrip + i % kTileVectors * kLanes),
                                all(rows[i / kTileVectors].values[feature]), sums[i]);
    }
  }
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kTileRows * kTileVectors; ++i) {
    const BlockRow& row = rows[i / kTileVectors];
    const std::size_t lane = i % kTileVectors * kLanes;
    store(finish(formula, sums[i], all(row.total) + load(totals + lane)), row.out + column + lane);
  }
}

template <Term kTerm, bool kRoot>
void tile_of(const Formula formula, const PointRows points, std::span<const Index> rows,
             const PointStrips columns, float* out, std::size_t out_stride) {
  constexpr std::size_t kRowsPerPass = 4 * kTileRows;
  const std::size_t strip_size = kStrip * points.features;
  for (std::size_t top = 0; top < rows.size(); top += kRowsPerPass) {
    BlockRow pass[kRowsPerPass];
    for (std::size_t r = 0; r < kRowsPerPass; ++r) {
      const std::size_t at = std::min(top + r, rows.size() - 1);
      pass[r] = {points.values + rows[at] * points.stride, out + at * out_stride,
                 points.totals[rows[at]]};
    }
    const std::size_t count = std::min(kRowsPerPass, rows.size() - top);
    for (std::size_t c = 0; c < columns.strips * kStrip; c += kTileVectors * kLanes) {
      const float* strip = columns.values + c / kStrip * strip_size;
      for (std::size_t r = 0; r < count; r += kTileRows) {
        // Each block of a pass fetches a quarter of the next strip.
        tile_block<kTerm, kRoot>(formula, points.features, pass + r, strip + c % kStrip,
                                 columns.totals + c, c,
                                 strip + strip_size + r * strip_size / kRowsPerPass);
      }
    }
  }
}

template <Term kTerm>
void list_of(const Formula formula, const PointRows origins, Index from, const PointRows points,
             std::span<const Index> to, float* out) {
  constexpr std::size_t kLookAhead = 8;
  const float* origin = origins.values + from * origins.stride;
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
      WideSum sum;
      for (std::size_t first = 0; first < points.features; first += kWidestVector) {
        hwy::Prefetch(later + first);
        HWY_UNROLL(4)
        for (std::size_t part = 0; part < kParts; ++part) {
          const std::size_t feature = first + part * kLanes;
          sum[part] = add_term<kTerm>(load(origin + feature), load(other + feature), sum[part]);
        }
      }
      sums[i] = sum.total();
      if (needs_totals) totals[i] = origins.totals[from] + points.totals[to[begin + i]];
    }
    store(finish(formula, load(sums), load(totals)), sums);
    std::copy_n(sums, count, out + begin);
  }
}

void tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
          const PointStrips& columns, float* out, std::size_t out_stride) {
  const auto loop = formula.finish == Finish::Root   ? tile_of<Term::Square, true>
                    : formula.term == Term::Square   ? tile_of<Term::Square, false>
                    : formula.term == Term::Absolute ? tile_of<Term::Absolute, false>
                                                     : tile_of<Term::Unequal, false>;
  loop(formula, points, rows, columns, out, out_stride);
}

void list(const Formula& formula, const PointRows& origins, Index from, const PointRows& points,
          std::span<const Index> to, float* out) {
  const auto loop = formula.term == Term::Square     ? list_of<Term::Square>
                    : formula.term == Term::Absolute ? list_of<Term::Absolute>
                                                     : list_of<Term::Unequal>;
  loop(formula, origins, from, points, to, out);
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

void distance_list(const Formula& formula, const PointRows& origins, Index from,
                   const PointRows& points, std::span<const Index> to, float* out) {
  HWY_DYNAMIC_DISPATCH(list)(formula, origins, from, points, to, out);
}

}  // namespace truemap::kernels
#endif
