// Kernels give the same bits at every vector width and on every maker's processors. So a lane's
// result does not depend on its place, floats are summed across lanes only by `WideSum`, and no
// instruction that estimates is used.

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

/// Adds the upper half to the lower until one lane is left. `SumOfLanes` promises no order.
template <class Tag>
HWY_INLINE hn::TFromD<Tag> sum_by_halves([[maybe_unused]] Tag tag, hn::Vec<Tag> value) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(Tag{}) > 1) {
    const hn::Half<Tag> half;
    return sum_by_halves(half, hn::LowerHalf(half, value) + hn::UpperHalf(half, value));
  }
#endif
  return hn::GetLane(value);
}

/// The vectors that make up a widest one.
constexpr std::size_t kParts = kWidestVector / kLanes;

/// A sum in the lanes of a widest vector, whatever the processor has. A loop takes steps of
/// `kWidestVector`, and adds the vector that begins `part * kLanes` further on to `[part]`.
template <class Tag = FloatTag>
class WideSum {
 public:
  HWY_INLINE WideSum() {
    HWY_UNROLL(4)
    for (auto& part : parts_) part = hn::Zero(Tag{});
  }

  HWY_INLINE hn::Vec<Tag>& operator[](std::size_t part) { return parts_[part]; }

  HWY_INLINE hn::TFromD<Tag> total() const { return sum_by_halves(Tag{}, folded<1>(0)); }

 private:
  static constexpr std::size_t kCount = kWidestVector * sizeof(float) / sizeof(hn::Vec<Tag>);

  /// The sum of every `kStep`-th part from `first` on, by halves too.
  template <std::size_t kStep>
  HWY_INLINE hn::Vec<Tag> folded(std::size_t first) const {
    if constexpr (kStep == kCount) {
      return parts_[first];
    } else {
      return folded<2 * kStep>(first) + folded<2 * kStep>(first + kStep);
    }
  }

  hn::Vec<Tag> parts_[kCount];
};

HWY_INLINE std::uint64_t bits_of(hn::Mask<FloatTag> mask) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(kFloats, mask, bits);
  return bits[0] | std::uint64_t{bits[1]} << 8U;
}

using Counts = hn::Vec<hn::RebindToSigned<FloatTag>>;
constexpr hn::RebindToSigned<FloatTag> kCounts;

/// The lanes of a part that are among the first `count` of its widest vector.
HWY_INLINE hn::Mask<FloatTag> among_first(std::size_t count, std::size_t part) {
  const auto lanes = hn::Iota(kCounts, static_cast<std::int32_t>(part * kLanes));
  return hn::RebindMask(kFloats, lanes < hn::Set(kCounts, static_cast<std::int32_t>(count)));
}

/// Adds 1 where `mask` holds. Short of AVX-512 a mask is a vector, and −1 there.
HWY_INLINE Counts count_in(Counts counts, hn::Mask<FloatTag> mask) {
  const auto holds = hn::RebindMask(kCounts, mask);
  if constexpr (kLanes < kWidestVector) return counts - hn::VecFromMask(kCounts, holds);
  return hn::IfThenElse(holds, counts + hn::Set(kCounts, 1), counts);
}

/// 1/√x within 6e-7 of it, for a normal x. Halving the exponent gives a guess, and a minimax cubic
/// in x · guess² corrects it. This guess makes the cubic's first coefficient 1, which saves a step.
HWY_INLINE Floats inverse_root(Floats x) {
  const hn::RebindToUnsigned<FloatTag> words;
  const Floats guess =
      hn::BitCast(kFloats, hn::Set(words, 0x5F165000U) - hn::ShiftRight<1>(hn::BitCast(words, x)));
  const Floats v = hn::NegMulAdd(x * guess, guess, all(1.00492728F));
  return guess * hn::MulAdd(hn::MulAdd(v, v, all(0.57484901F)), v, all(0.991589189F));
}

HWY_INLINE Floats root(Floats x) { return hn::Sqrt(x); }

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
