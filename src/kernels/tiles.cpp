// Tiles of distances, blocked as a matrix product is. Sums of squares take the dot-product form
// |a|² + |b|² − 2ab, which needs half the operations of subtracting.

#include <hwy/cache_control.h>

#include <algorithm>

#include "base/buffer.hpp"
#include "kernels/distances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tiles.cpp"
#include <hwy/foreach_target.h>

#include "kernels/terms-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

// A block's sums stay in registers, of which the widest vectors have 32 and the others 16.
constexpr std::size_t kTileVectors = kLanes == kWidestVector ? 4 : 2;
constexpr std::size_t kTileColumns = kTileVectors * kLanes;
constexpr std::size_t kLowBlock = 4;
constexpr std::size_t kHighBlock = 6;

/// Where the rows run out, the last stands in again.
struct BlockRow {
  const float* values;
  float* out;
  float total;
};

/// The columns of a block.
struct BlockColumns {
  const float* values;
  const float* totals;
  std::size_t features;
  std::size_t first;
  /// This block's share of the next columns, to fetch early at `ahead_step` floats a feature.
  const float* ahead;
  std::size_t ahead_step;

  const float* at(std::size_t feature, std::size_t vector) const {
    const std::size_t column = vector * kLanes;
    return values + (column / kPanel * features + feature) * kPanel + column % kPanel;
  }
};

struct AddProduct {
  HWY_INLINE Floats operator()(Floats a, Floats b, Floats sum) const {
    return hn::MulAdd(a, b, sum);
  }
};

template <Term kTerm>
struct AddTerm {
  HWY_INLINE Floats operator()(Floats a, Floats b, Floats sum) const {
    return add_term<kTerm>(a, b, sum);
  }
};

template <std::size_t kRows, class Add>
HWY_INLINE void sum_features(const BlockRow* rows, const BlockColumns& columns, std::size_t begin,
                             std::size_t end, Floats* sums) {
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < kRows * kTileVectors; ++i) sums[i] = all(0);
  for (std::size_t feature = begin; feature < end; ++feature) {
    hwy::Prefetch(columns.ahead + feature * columns.ahead_step);
    HWY_UNROLL(24)
    for (std::size_t i = 0; i < kRows * kTileVectors; ++i) {
      sums[i] = Add()(load(columns.at(feature, i % kTileVectors)),
                      all(rows[i / kTileVectors].values[feature]), sums[i]);
    }
  }
}

template <std::size_t kRows>
HWY_INLINE void fetch_later_output(const BlockRow* rows, const BlockColumns& columns) {
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < kRows * kTileVectors; ++i) {
    const std::size_t lane = i % kTileVectors * kLanes;
    if (lane % kPanel == 0)
      hwy::Prefetch(rows[i / kTileVectors].out + columns.first + kStrip + lane);
  }
}

// Blocks are not inlined: the caller's constants would take registers that the sums need.
template <Term kTerm, bool kRoot>
HWY_NOINLINE void block_by_terms(const Formula& chosen, const BlockRow* rows,
                                 const BlockColumns& given) {
  Formula formula = chosen;
  // Known at compile time, the commonest finish needs no branch and no totals.
  if constexpr (kRoot) formula.finish = Finish::Root;
  const BlockColumns columns = given;
  fetch_later_output<kLowBlock>(rows, columns);
  Floats sums[kLowBlock * kTileVectors];
  sum_features<kLowBlock, AddTerm<kTerm>>(rows, columns, 0, columns.features, sums);
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kLowBlock * kTileVectors; ++i) {
    const BlockRow& row = rows[i / kTileVectors];
    const std::size_t lane = i % kTileVectors * kLanes;
    store(finish(formula, sums[i], all(row.total) + load(columns.totals + lane)),
          row.out + columns.first + lane);
  }
}

/// A square that has cancelled too far to be trusted is stored as this.
constexpr float kCancelled = -1;

/// Takes the cancelled pairs by subtraction. The others stay, so that no distance depends on which
/// pairs share its block.
template <std::size_t kRows>
HWY_NOINLINE void redo_cancelled(const Formula& formula, const BlockRow* rows,
                                 const BlockColumns& columns) {
  Floats sums[kRows * kTileVectors];
  sum_features<kRows, AddTerm<Term::Square>>(rows, columns, 0, columns.features, sums);
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < kRows * kTileVectors; ++i) {
    float* out = rows[i / kTileVectors].out + columns.first + i % kTileVectors * kLanes;
    store(hn::IfThenElse(load(out) < all(0), finish(formula, sums[i], all(0)), load(out)), out);
  }
}

template <std::size_t kRows, bool kRoot>
HWY_NOINLINE void block_by_products(const Formula& formula, const BlockRow* rows,
                                    const BlockColumns& given) {
  constexpr std::size_t kSums = kRows * kTileVectors;
  const BlockColumns columns = given;
  fetch_later_output<kRows>(rows, columns);
  Floats sums[kSums];
  float earlier[kSums * kLanes];
  for (std::size_t begin = 0;; begin += kProductsInOneSum) {
    const std::size_t end = std::min(columns.features, begin + kProductsInOneSum);
    sum_features<kRows, AddProduct>(rows, columns, begin, end, sums);
    if (begin > 0) {
      HWY_UNROLL(24)
      for (std::size_t i = 0; i < kSums; ++i) sums[i] += load(earlier + i * kLanes);
    }
    if (end == columns.features) break;
    HWY_UNROLL(24)
    for (std::size_t i = 0; i < kSums; ++i) store(sums[i], earlier + i * kLanes);
  }

  auto all_sound = hn::FirstN(kFloats, kLanes);
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < kSums; ++i) {
    const BlockRow& row = rows[i / kTileVectors];
    const std::size_t lane = i % kTileVectors * kLanes;
    const Floats lengths = all(row.total) + load(columns.totals + lane);
    const Floats square = hn::NegMulAdd(all(2), sums[i], lengths);
    // Also false where a length has overflowed.
    const auto sound = square > lengths * all(kLeastUncancelled);
    all_sound = hn::And(all_sound, sound);
    const Floats distance = kRoot ? root(square) : square * all(static_cast<float>(formula.factor));
    store(hn::IfThenElse(sound, distance, all(kCancelled)), row.out + columns.first + lane);
  }
  if (!hn::AllTrue(kFloats, all_sound)) redo_cancelled<kRows>(formula, rows, given);
}

using Block = void (*)(const Formula&, const BlockRow*, const BlockColumns&);

/// `high` is null where there is none.
struct Blocks {
  Block low;
  Block high;
};

template <Term kTerm, bool kRoot>
Blocks blocks_by_terms() {
  return {block_by_terms<kTerm, kRoot>, nullptr};
}

template <bool kRoot>
Blocks blocks_by_products() {
  return {block_by_products<kLowBlock, kRoot>, block_by_products<kHighBlock, kRoot>};
}

Blocks choose_blocks(const Formula& formula, std::size_t features) {
  const bool has_root = formula.finish == Finish::Root;
  if (takes_products(formula, features)) {
    return has_root ? blocks_by_products<true>() : blocks_by_products<false>();
  }
  if (has_root) return blocks_by_terms<Term::Square, true>();
  if (formula.term == Term::Square) return blocks_by_terms<Term::Square, false>();
  return formula.term == Term::Absolute ? blocks_by_terms<Term::Absolute, false>()
                                        : blocks_by_terms<Term::Unequal, false>();
}

/// Four features of four points at a time, as a panel is the transpose of its rows.
void lay_out(const PointRows& rows, std::span<const Index> points, float* values, float* totals) {
  const std::size_t features = rows.features;
  const auto point_at = [&](std::size_t c) { return points[std::min(c, points.size() - 1)]; };
  for (std::size_t c = 0; c < round_up(points.size(), kStrip); c += 4) {
    const float* from[4];
    for (std::size_t i = 0; i < 4; ++i) {
      from[i] = rows.values + point_at(c + i) * rows.stride;
      totals[c + i] = rows.totals[point_at(c + i)];
      const Index later = point_at(c + i + kPanel);
      hwy::Prefetch(rows.totals + later);
      for (std::size_t line = 0; line < std::min(features, 4 * kWidestVector);
           line += kWidestVector) {
        hwy::Prefetch(rows.values + later * rows.stride + line);
      }
    }
    float* to = values + c / kPanel * kPanel * features + c % kPanel;
    std::size_t feature = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::FixedTag<float, 4> four;
    for (; feature + 4 <= features; feature += 4) {
      const auto part = [&](std::size_t i) HWY_ATTR { return hn::LoadU(four, from[i] + feature); };
      const auto low_even = hn::InterleaveLower(four, part(0), part(2));
      const auto low_odd = hn::InterleaveLower(four, part(1), part(3));
      const auto high_even = hn::InterleaveUpper(four, part(0), part(2));
      const auto high_odd = hn::InterleaveUpper(four, part(1), part(3));
      float* at = to + feature * kPanel;
      hn::StoreU(hn::InterleaveLower(four, low_even, low_odd), four, at);
      hn::StoreU(hn::InterleaveUpper(four, low_even, low_odd), four, at + kPanel);
      hn::StoreU(hn::InterleaveLower(four, high_even, high_odd), four, at + 2 * kPanel);
      hn::StoreU(hn::InterleaveUpper(four, high_even, high_odd), four, at + 3 * kPanel);
    }
#endif
    for (; feature < features; ++feature) {
      for (std::size_t i = 0; i < 4; ++i) to[feature * kPanel + i] = from[i][feature];
    }
  }
}

void tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
          const PointStrips& strips, float* out, std::size_t out_stride) {
  constexpr std::size_t kRowsPerPass = 48;
  constexpr std::size_t kAhead = std::max(kTileColumns, kPanel);
  const Blocks blocks = choose_blocks(formula, points.features);
  for (std::size_t top = 0; top < rows.size(); top += kRowsPerPass) {
    const std::size_t count = std::min(kRowsPerPass, rows.size() - top);
    // High blocks are faster, as long as low ones can fill up the rest.
    const std::size_t pairs = (count + 1) / 2;
    std::size_t high = blocks.high == nullptr ? 0 : pairs / 3;
    if (high > 0 && pairs % 3 == 1) --high;
    const std::size_t low = (count - std::min(count, high * kHighBlock) + 3) / kLowBlock;

    BlockRow pass[kRowsPerPass];
    for (std::size_t r = 0; r < high * kHighBlock + low * kLowBlock; ++r) {
      const std::size_t at = top + std::min(r, count - 1);
      pass[r] = {points.values + rows[at] * points.stride, out + at * out_stride,
                 points.totals[rows[at]]};
    }
    const std::size_t step = (kAhead + high + low - 1) / (high + low);
    for (std::size_t c = 0; c < strips.strips * kStrip; c += kTileColumns) {
      const float* panel = strips.values + c / kPanel * kPanel * points.features;
      BlockColumns columns{panel + c % kPanel,
                           strips.totals + c,
                           points.features,
                           c,
                           panel + kAhead * points.features,
                           step};
      const BlockRow* next = pass;
      for (std::size_t block = 0; block < high + low; ++block) {
        (block < high ? blocks.high : blocks.low)(formula, next, columns);
        next += block < high ? kHighBlock : kLowBlock;
        columns.ahead += step * points.features;
      }
    }
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(lay_out);
HWY_EXPORT(tile);

void lay_out_strips(const PointRows& rows, std::span<const Index> points, float* values,
                    float* totals) {
  HWY_DYNAMIC_DISPATCH(lay_out)(rows, points, values, totals);
}

void distance_tile(const Formula& formula, const PointRows& points, std::span<const Index> rows,
                   const PointStrips& columns, float* out, std::size_t out_stride) {
  HWY_DYNAMIC_DISPATCH(tile)(formula, points, rows, columns, out, out_stride);
}

}  // namespace truemap::kernels
#endif
