// Highway compiles each kernel once for each instruction set, so this guard must toggle with it.
#if defined(TRUEMAP_KERNELS_WEIGHTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRUEMAP_KERNELS_WEIGHTS_INL
#undef TRUEMAP_KERNELS_WEIGHTS_INL
#else
#define TRUEMAP_KERNELS_WEIGHTS_INL
#endif

#include "kernels/forces.hpp"
#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// Squared lengths start from this, so that two points in one place push each other by 0, not NaN.
constexpr float kLeastSquare = 1e-36F;

/// 1 − Φ(z), by formula 26.2.19 of Abramowitz and Stegun.
HWY_INLINE Floats normal_tail(Floats z) {
  const Floats x = hn::Min(hn::Abs(z), all(8));
  Floats series = hn::MulAdd(x, all(0.0000053830F), all(0.0000488906F));
  series = hn::MulAdd(x, series, all(0.0000380036F));
  series = hn::MulAdd(x, series, all(0.0032776263F));
  series = hn::MulAdd(x, series, all(0.0211410061F));
  series = hn::MulAdd(x, series, all(0.0498673470F));
  series = hn::MulAdd(x, series, all(1));
  HWY_UNROLL(4)
  for (int squaring = 0; squaring < 4; ++squaring) series = series * series;
  const Floats tail = all(0.5F) / series;
  return hn::IfThenElse(z < all(0), all(1) - tail, tail);
}

template <Weight kShape>
HWY_INLINE Floats falloff(const Weighting& weighting, Floats x) {
  if constexpr (kShape == Weight::Sigmoid) {
    return normal_tail((x - all(weighting.length)) * all(1 / weighting.width));
  } else {
    // The floor keeps twins from freezing each other in place with an endless weight.
    return all(weighting.length) / hn::Max(x, all(weighting.length * 1e-3F));
  }
}

template <Weight kShape>
HWY_INLINE Floats weight_of(const Weighting& weighting, Floats d, Floats e, Floats radius) {
  const Floats data_share = all(weighting.data_share);
  const Floats map_share = all(1 - weighting.data_share);
  if constexpr (kShape == Weight::Step) {
    if (weighting.either) return hn::IfThenElseZero(hn::Min(d, e) < radius, all(1));
    return hn::IfThenElseZero(d < radius, data_share) + hn::IfThenElseZero(e < radius, map_share);
  } else {
    if (weighting.either) return falloff<kShape>(weighting, hn::Min(d, e));
    if (weighting.data_share == 1) return falloff<kShape>(weighting, d);
    return hn::MulAdd(data_share, falloff<kShape>(weighting, d),
                      map_share * falloff<kShape>(weighting, e));
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
