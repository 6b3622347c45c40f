// Highway compiles each kernel once for each instruction set, so this guard must toggle with it.
#if defined(TRUEMAP_KERNELS_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRUEMAP_KERNELS_SIMD_INL
#undef TRUEMAP_KERNELS_SIMD_INL
#else
#define TRUEMAP_KERNELS_SIMD_INL
#endif

#include <hwy/highway.h>

#include <cstddef>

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

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
