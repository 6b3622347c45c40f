// The dense part of a product of sparse matrices, and the step from its sums to distances.

#include "kernels/overlaps.hpp"

#include <cmath>
#include <limits>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/overlaps.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {
namespace overlaps {

using Tag = hn::CappedTag<double, kWidestVector / 2>;
using Wide = hn::Vec<Tag>;
constexpr Tag kWide;
constexpr std::size_t kStep = hn::MaxLanes(kWide);
constexpr std::size_t kVectors = kOverlapStrip / kStep;

template <Term kTerm>
HWY_INLINE Wide overlap(Wide a, Wide b) {
  const Wide zero = hn::Zero(kWide);
  if constexpr (kTerm == Term::Square) {
    return a * b;
  } else if constexpr (kTerm == Term::Absolute) {
    return hn::Max(hn::Min(a, b), zero) - hn::Min(hn::Max(a, b), zero);
  } else {
    return hn::IfThenZeroElse(b == zero,
                              hn::IfThenElse(a == b, hn::Set(kWide, 1), hn::Set(kWide, 0.5)));
  }
}

HWY_INLINE Wide finished(const Formula& formula, Wide sum, Wide parts) {
  if (formula.finish == Finish::Scaled) return sum * hn::Set(kWide, formula.factor);
  if (formula.finish == Finish::Root) return hn::Sqrt(sum);
  const Wide share =
      formula.finish == Finish::OverTotals ? sum / parts : (sum + sum) / (parts + sum);
  return hn::IfThenZeroElse(sum == hn::Zero(kWide), share);
}

template <class Out>
HWY_INLINE void put(Wide distance, Out* out) {
  if constexpr (std::is_same_v<Out, double>) {
    hn::StoreU(distance, kWide, out);
  } else {
    const hn::Rebind<float, Tag> narrow;
    hn::StoreU(hn::DemoteTo(narrow, distance), narrow, out);
  }
}

template <Term kTerm, class Out>
HWY_INLINE void finish_strip(const Formula& formula, OverlapRow& row, const OverlapColumns& columns,
                             std::size_t first, Out* HWY_RESTRICT out) {
  double* HWY_RESTRICT so_far = row.overlaps + first;
  Wide sums[kVectors];
  HWY_UNROLL(8)
  for (std::size_t v = 0; v < kVectors; ++v) {
    sums[v] = hn::LoadU(kWide, so_far + v * kStep);
    hn::StoreU(hn::Zero(kWide), kWide, so_far + v * kStep);
  }
  for (std::size_t i = 0; i < row.slots.size(); ++i) {
    const Wide value = hn::Set(kWide, row.values[i]);
    const double* theirs = columns.values + first * columns.features + row.slots[i] * kOverlapStrip;
    HWY_UNROLL(8)
    for (std::size_t v = 0; v < kVectors; ++v) {
      sums[v] = sums[v] + overlap<kTerm>(value, hn::LoadU(kWide, theirs + v * kStep));
    }
  }
  const Wide own = hn::Set(kWide, row.own);
  auto any_cancelled = hn::FirstN(kWide, 0);
  HWY_UNROLL(8)
  for (std::size_t v = 0; v < kVectors; ++v) {
    const std::size_t column = first + v * kStep;
    const Wide parts = own + hn::LoadU(kWide, columns.own + column);
    Wide sum = parts - (sums[v] + sums[v]);
    if (columns.centering != nullptr) {
      const Wide gap = hn::Set(kWide, row.centering) - hn::LoadU(kWide, columns.centering + column);
      sum = sum - gap * gap;
    }
    const auto cancelled = sum < hn::Set(kWide, kCancelledShare) * parts;
    any_cancelled = hn::Or(any_cancelled, cancelled);
    put(hn::IfThenElse(cancelled, hn::Set(kWide, -1), finished(formula, sum, parts)), out + column);
  }
  if (!hn::AllFalse(kWide, any_cancelled)) row.has_cancelled = true;
}

template <Term kTerm, class Out>
void finish_strips(const Formula formula, std::span<OverlapRow> rows, const OverlapColumns columns,
                   Out* out, std::size_t stride) {
  // A few strips stay in the cache for all rows.
  const std::size_t step = kOverlapStrip * (1 + 64 / (columns.features + 1));
  const std::size_t count = columns.strips * kOverlapStrip;
  for (std::size_t begin = 0; begin < count; begin += step) {
    for (std::size_t r = 0; r < rows.size(); ++r) {
      for (std::size_t at = begin; at < std::min(count, begin + step); at += kOverlapStrip) {
        finish_strip<kTerm>(formula, rows[r], columns, at, out + r * stride);
      }
    }
  }
}

template <class Out>
void finish_by_term(const Formula& formula, std::span<OverlapRow> rows,
                    const OverlapColumns& columns, Out* out, std::size_t stride) {
  if (formula.term == Term::Square) {
    finish_strips<Term::Square>(formula, rows, columns, out, stride);
  } else if (formula.term == Term::Absolute) {
    finish_strips<Term::Absolute>(formula, rows, columns, out, stride);
  } else {
    finish_strips<Term::Unequal>(formula, rows, columns, out, stride);
  }
}

std::size_t count_under(std::span<const double> row, double limit) {
  const hn::RebindToSigned<Tag> whole;
  auto counts = hn::Zero(whole);
  std::size_t at = 0;
  for (; at + kStep <= row.size(); at += kStep) {
    const auto under = hn::LoadU(kWide, row.data() + at) < hn::Set(kWide, limit);
    counts = counts - hn::VecFromMask(whole, hn::RebindMask(whole, under));
  }
  auto count = static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(whole, counts)));
  for (; at < row.size(); ++at) count += row[at] < limit ? 1 : 0;
  return count;
}

}  // namespace overlaps

void overlaps_to_floats(const Formula& formula, std::span<OverlapRow> rows,
                        const OverlapColumns& columns, float* out, std::size_t stride) {
  overlaps::finish_by_term(formula, rows, columns, out, stride);
}

void overlaps_to_doubles(const Formula& formula, std::span<OverlapRow> rows,
                         const OverlapColumns& columns, double* out, std::size_t stride) {
  overlaps::finish_by_term(formula, rows, columns, out, stride);
}

std::size_t before_loop(std::span<const double> row, std::size_t position) {
  const double next = std::nextafter(row[position], std::numeric_limits<double>::max());
  return overlaps::count_under(row.first(position), next) +
         overlaps::count_under(row.subspan(position), row[position]);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(overlaps_to_floats);
HWY_EXPORT(overlaps_to_doubles);
HWY_EXPORT(before_loop);

void finish_overlaps(const Formula& formula, std::span<OverlapRow> rows,
                     const OverlapColumns& columns, float* out, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(overlaps_to_floats)(formula, rows, columns, out, stride);
}

void finish_overlaps(const Formula& formula, std::span<OverlapRow> rows,
                     const OverlapColumns& columns, double* out, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(overlaps_to_doubles)(formula, rows, columns, out, stride);
}

std::size_t count_before(std::span<const double> row, std::size_t position) {
  return HWY_DYNAMIC_DISPATCH(before_loop)(row, position);
}

}  // namespace truemap::kernels
#endif
