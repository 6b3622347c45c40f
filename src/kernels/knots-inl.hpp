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

template <class KnotAt>
HWY_INLINE Floats value_at(const KnotValues& values, KnotAt knot_at, Floats distance) {
  Floats low = all(0);
  Floats high = knot_at(1);
  Floats base = all(values[0]);
  Floats top = all(values[1]);
  HWY_UNROLL(16)
  for (std::size_t knot = 1; knot + 1 < kKnots; ++knot) {
    const auto beyond = distance > knot_at(knot);
    low = hn::IfThenElse(beyond, knot_at(knot), low);
    high = hn::IfThenElse(beyond, knot_at(knot + 1), high);
    base = hn::IfThenElse(beyond, all(values[knot]), base);
    top = hn::IfThenElse(beyond, all(values[knot + 1]), top);
  }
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
