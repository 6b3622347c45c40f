// Highway compiles each kernel once for each instruction set, so this guard must toggle with it.
#if defined(TRUEMAP_KERNELS_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRUEMAP_KERNELS_SIMD_INL
#undef TRUEMAP_KERNELS_SIMD_INL
#else
#define TRUEMAP_KERNELS_SIMD_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kWidestVector>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag kFloats;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, kFloats, to); }
HWY_INLINE float sum_of(Floats value) { return hn::GetLane(hn::SumOfLanes(kFloats, value)); }

HWY_INLINE std::uint64_t bits_of(hn::Mask<FloatTag> mask) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(kFloats, mask, bits);
  return bits[0] | std::uint64_t{bits[1]} << 8U;
}

using Counts = hn::Vec<hn::RebindToSigned<FloatTag>>;
constexpr hn::RebindToSigned<FloatTag> kCounts;

/// Adds 1 where `mask` holds. Short of AVX-512 a mask is a vector, and −1 there.
HWY_INLINE Counts count_in(Counts counts, hn::Mask<FloatTag> mask) {
  const auto holds = hn::RebindMask(kCounts, mask);
  if constexpr (kLanes < kWidestVector) return counts - hn::VecFromMask(kCounts, holds);
  return hn::IfThenElse(holds, counts + hn::Set(kCounts, 1), counts);
}

/// 1/√x. One Newton step on the processor's estimate is far cheaper than a root and a division.
HWY_INLINE Floats inverse_root(Floats x) {
  const Floats guess = hn::ApproximateReciprocalSqrt(x);
  return guess * hn::NegMulAdd(x * guess, guess * all(0.5F), all(1.5F));
}

/// Within three units in the last place. Only AVX-512's estimate is good enough for that.
HWY_INLINE Floats root(Floats x) {
  if constexpr (kLanes < kWidestVector) return hn::Sqrt(x);
  return x * inverse_root(hn::Max(x, all(1e-37F)));
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
