// Highway compiles each kernel once for each instruction set, so this guard must toggle with it.
#if defined(TRUEMAP_KERNELS_KNOTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRUEMAP_KERNELS_KNOTS_INL
#undef TRUEMAP_KERNELS_KNOTS_INL
#else
#define TRUEMAP_KERNELS_KNOTS_INL
#endif

#include "kernels/rank_lookup.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

struct Segment {
  Floats low;
  Floats high;
  Floats base;
  Floats top;
};

/// Bisects in each lane, by keeping the half of `kSegments` that holds its distance.
template <std::size_t kSegments, class KnotAt, class ValueAt>
HWY_INLINE Segment find_segment(KnotAt knot_at, ValueAt value_of, Floats distance) {
  if constexpr (kSegments == 1) {
    return {knot_at(0), knot_at(1), value_of(0), value_of(1)};
  } else {
    constexpr std::size_t kSkipped = kSegments / 2;
    const auto beyond = distance > knot_at(kSkipped);
    const auto half_of = [beyond](auto at) HWY_ATTR {
      return [=](std::size_t knot)
                 HWY_ATTR { return hn::IfThenElse(beyond, at(knot + kSkipped), at(knot)); };
    };
    return find_segment<kSegments - kSkipped>(half_of(knot_at), half_of(value_of), distance);
  }
}

template <class KnotAt>
HWY_INLINE HWY_FLATTEN Floats value_at(const KnotValues& values, KnotAt knot_at, Floats distance) {
  const auto [low, high, base, top] = find_segment<kKnots - 1>(
      knot_at, [&values](std::size_t knot) HWY_ATTR { return all(values[knot]); }, distance);
  const Floats share = hn::Min((distance - low) / hn::Max(high - low, all(1e-37F)), all(1));
  return hn::IfThenElse(distance < all(kUnknown), base + (top - base) * share, distance);
}

HWY_INLINE Floats value_in(const KnotValues& values, const float* table, Floats distance) {
  return value_at(
      values, [table](std::size_t knot) HWY_ATTR { return all(table[knot]); }, distance);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
