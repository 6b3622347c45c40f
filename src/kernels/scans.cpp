#include "kernels/scans.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/scans.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// Moves the wanted lanes to the front. Without AVX-512, Highway 1.0's Compress copies its table to
/// the stack at every call, which makes a scan ten times as slow.
template <class Tag>
HWY_INLINE hn::Vec<Tag> packed(Tag tag, hn::Vec<Tag> values, hn::Mask<FloatTag> wanted) {
  if constexpr (kLanes == kWidestVector || kLanes == 1) {
    return hn::Compress(values, hn::RebindMask(tag, wanted));
  } else {
    static constexpr auto kOrders = [] {
      std::array<std::array<std::int32_t, kLanes>, 1U << kLanes> orders{};
      for (std::size_t bits = 0; bits < orders.size(); ++bits) {
        auto* next = orders[bits].data();
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          if ((bits >> lane & 1U) != 0) *next++ = static_cast<std::int32_t>(lane);
        }
      }
      return orders;
    }();
    const auto& order = kOrders[bits_of(wanted)];
    return hn::TableLookupLanes(values, hn::SetTableIndices(tag, order.data()));
  }
}

void minima_loop(std::span<const float> row, std::span<float> minima) {
  for (std::size_t group = 0; group < minima.size(); group += kLanes) {
    Floats least = all(kUnknown);
    for (std::size_t i = group; i < row.size(); i += minima.size()) {
      least = hn::Min(least, load(row.data() + i));
    }
    store(least, minima.data() + group);
  }
}

std::size_t select_loop(std::span<const float> row, float low, float high, float* values,
                        Index* positions) {
  const hn::RebindToUnsigned<FloatTag> indices;
  constexpr std::size_t kStretch = 4 * kLanes;
  const auto lane = hn::Iota(indices, 0);
  std::size_t count = 0;
  for (std::size_t begin = 0; begin < row.size(); begin += kStretch) {
    const float* at = row.data() + begin;
    if (begin + kStretch <= row.size()) {
      const Floats least = hn::Min(hn::Min(load(at), load(at + kLanes)),
                                   hn::Min(load(at + 2 * kLanes), load(at + 3 * kLanes)));
      if (hn::AllFalse(kFloats, least < all(high))) continue;
    }
    for (std::size_t i = begin; i < std::min(row.size(), begin + kStretch); i += kLanes) {
      const Floats value = load(row.data() + i);
      const auto wanted = hn::And(value >= all(low), value < all(high));
      const auto position = lane + hn::Set(indices, static_cast<Index>(i));
      // Not CompressStore: compressing straight into memory is very slow on AMD's Zen 4.
      store(packed(kFloats, value, wanted), values + count);
      hn::StoreU(packed(indices, position, wanted), indices, positions + count);
      count += hn::CountTrue(kFloats, wanted);
    }
  }
  return count;
}

std::size_t either_loop(std::span<const float> row, float limit, const float* limits,
                        Index* positions) {
  const hn::RebindToUnsigned<FloatTag> indices;
  const auto lane = hn::Iota(indices, 0);
  std::size_t count = 0;
  for (std::size_t i = 0; i < row.size(); i += kLanes) {
    const auto wanted = load(row.data() + i) < hn::Max(all(limit), load(limits + i));
    const auto position = lane + hn::Set(indices, static_cast<Index>(i));
    hn::StoreU(packed(indices, position, wanted), indices, positions + count);
    count += hn::CountTrue(kFloats, wanted);
  }
  return count;
}

CountsBelow count_loop(std::span<const float> row, float low, float high) {
  Counts below_low = hn::Zero(kCounts);
  Counts below_high = hn::Zero(kCounts);
  for (std::size_t i = 0; i < row.size(); i += kLanes) {
    const Floats value = load(row.data() + i);
    below_low = count_in(below_low, value < all(low));
    below_high = count_in(below_high, value < all(high));
  }
  return {static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(kCounts, below_low))),
          static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(kCounts, below_high)))};
}

SammonSums sammon_loop(std::span<const float> d, const float* e, float scale) {
  // Float sums stay accurate over this many vectors.
  constexpr std::size_t kStretch = 128 * kWidestVector;
  SammonSums sums;
  for (std::size_t begin = 0; begin < d.size(); begin += kStretch) {
    WideSum rr;
    WideSum re;
    WideSum ee;
    for (std::size_t at = begin; at < std::min(d.size(), begin + kStretch); at += kWidestVector) {
      HWY_UNROLL(4)
      for (std::size_t part = 0; part < kParts; ++part) {
        const std::size_t i = at + part * kLanes;
        const Floats in_data = load(d.data() + i);
        const auto counted = hn::And(in_data > all(1e-30F), in_data < all(kUnknown));
        const Floats inverse = hn::IfThenElseZero(counted, all(1) / in_data);
        const Floats in_map = hn::IfThenElseZero(counted, load(e + i));
        const Floats residual =
            hn::IfThenElseZero(counted, hn::NegMulAdd(all(scale), in_map, in_data));
        rr[part] = hn::MulAdd(residual * inverse, residual, rr[part]);
        re[part] = hn::MulAdd(residual * inverse, in_map, re[part]);
        ee[part] = hn::MulAdd(in_map * inverse, in_map, ee[part]);
      }
    }
    sums.rr_over_d += rr.total();
    sums.re_over_d += re.total();
    sums.ee_over_d += ee.total();
  }
  return sums;
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(minima_loop);
HWY_EXPORT(select_loop);
HWY_EXPORT(either_loop);
HWY_EXPORT(count_loop);
HWY_EXPORT(sammon_loop);

void group_minima(std::span<const float> row, std::span<float> minima) {
  HWY_DYNAMIC_DISPATCH(minima_loop)(row, minima);
}

std::size_t select_between(std::span<const float> row, float low, float high, float* values,
                           Index* positions) {
  return HWY_DYNAMIC_DISPATCH(select_loop)(row, low, high, values, positions);
}

std::size_t find_below_either(std::span<const float> row, float limit, const float* limits,
                              Index* positions) {
  return HWY_DYNAMIC_DISPATCH(either_loop)(row, limit, limits, positions);
}

CountsBelow count_below(std::span<const float> row, float low, float high) {
  return HWY_DYNAMIC_DISPATCH(count_loop)(row, low, high);
}

SammonSums sammon_sums(std::span<const float> d, const float* e, float scale) {
  return HWY_DYNAMIC_DISPATCH(sammon_loop)(d, e, scale);
}

}  // namespace truemap::kernels
#endif
