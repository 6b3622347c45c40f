// Highway compiles each kernel once for each instruction set, so this guard must toggle with it.
#if defined(TRUEMAP_KERNELS_TERMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRUEMAP_KERNELS_TERMS_INL
#undef TRUEMAP_KERNELS_TERMS_INL
#else
#define TRUEMAP_KERNELS_TERMS_INL
#endif

#include "kernels/distances.hpp"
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

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
