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

using Lanes = std::array<std::int32_t, kLanes>;
constexpr bool kHasCompress = kLanes == kWidestVector || kLanes == 1;

/// The numbers of the lanes whose bit is set. Without AVX-512, Highway 1.0's Compress copies its
/// table to the stack at every call, which makes a scan ten times as slow.
HWY_INLINE const Lanes& lanes_in(std::uint64_t bits) {
  alignas(64) static constexpr auto kOrders = [] {
    std::array<Lanes, kHasCompress ? 1 : 1U << kLanes> orders{};
    for (std::size_t set = 0; set < orders.size(); ++set) {
      auto* next = orders[set].data();
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if ((set >> lane & 1U) != 0) *next++ = static_cast<std::int32_t>(lane);
      }
    }
    return orders;
  }();
  return kOrders[bits];
}

// Not CompressStore: compressing straight into memory is very slow on AMD's Zen 4.
HWY_INLINE void store_wanted(Floats values, hn::Mask<FloatTag> wanted, float* to) {
  if constexpr (kHasCompress) {
    store(hn::Compress(values, wanted), to);
  } else {
    const auto order = hn::SetTableIndices(kFloats, lanes_in(bits_of(wanted)).data());
    store(hn::TableLookupLanes(values, order), to);
  }
}

/// Returns how many positions it stored.
HWY_INLINE std::size_t store_positions(std::size_t first, hn::Mask<FloatTag> wanted, Index* to) {
  const hn::RebindToUnsigned<FloatTag> indices;
  Counts lanes = hn::Iota(kCounts, 0);
  if constexpr (kHasCompress) {
    lanes = hn::Compress(lanes, hn::RebindMask(kCounts, wanted));
  } else {
    lanes = hn::LoadU(kCounts, lanes_in(bits_of(wanted)).data());
  }
  hn::StoreU(hn::BitCast(indices, lanes) + hn::Set(indices, static_cast<Index>(first)), indices,
             to);
  return hn::CountTrue(kFloats, wanted);
}

/// Calls `take` with the start of each vector for which `wanted_at` has a lane. Those are listed
/// first, as a branch for each would often be mispredicted.
template <class WantedAt, class Take>
HWY_INLINE void for_each_wanted(std::size_t size, WantedAt wanted_at, Take take) {
  constexpr std::size_t kVectors = 512;
  Index starts[kVectors];
  for (std::size_t begin = 0; begin < size; begin += kVectors * kLanes) {
    const std::size_t end = std::min(size, begin + kVectors * kLanes);
    std::size_t count = 0;
    HWY_UNROLL(4)
    for (std::size_t i = begin; i < end; i += kLanes) {
      starts[count] = static_cast<Index>(i);
      count += hn::AllFalse(kFloats, wanted_at(i)) ? 0 : 1;
    }
    for (const Index start : std::span(starts, count)) take(start);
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

HWY_INLINE hn::Mask<FloatTag> is_between(Floats value, float low, float high) {
  return hn::And(value >= all(low), value < all(high));
}

std::size_t select_loop(std::span<const float> row, float low, float high, float* values,
                        Index* positions) {
  std::size_t count = 0;
  for_each_wanted(
      row.size(), [&](std::size_t i) HWY_ATTR { return load(row.data() + i) < all(high); },
      [&](std::size_t i) HWY_ATTR {
        const Floats value = load(row.data() + i);
        const auto wanted = is_between(value, low, high);
        store_wanted(value, wanted, values + count);
        count += store_positions(i, wanted, positions + count);
      });
  return count;
}

std::size_t either_loop(std::span<const float> row, float limit, const float* limits,
                        Index* positions) {
  const auto wanted_at = [&](std::size_t i) HWY_ATTR {
    return load(row.data() + i) < hn::Max(all(limit), load(limits + i));
  };
  std::size_t count = 0;
  for_each_wanted(row.size(), wanted_at, [&](std::size_t i) HWY_ATTR {
    count += store_positions(i, wanted_at(i), positions + count);
  });
  return count;
}

CountsBelow split_loop(std::span<const float> row, float low, float high, Index* positions) {
  constexpr std::size_t kStretch = 4 * kWidestVector;
  Counts below = hn::Zero(kCounts);
  std::size_t between = 0;
  const auto list_between = [&](std::size_t begin, std::size_t end) HWY_ATTR {
    for (std::size_t i = begin; i < end; i += kLanes) {
      between +=
          store_positions(i, is_between(load(row.data() + i), low, high), positions + between);
    }
  };
  std::size_t begin = 0;
  for (; begin + kStretch <= row.size(); begin += kStretch) {
    auto any = hn::FirstN(kFloats, 0);
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < kStretch; i += kLanes) {
      const Floats value = load(row.data() + begin + i);
      below = count_in(below, value < all(low));
      any = hn::Or(any, hn::AndNot(value < all(low), value < all(high)));
    }
    if (!hn::AllFalse(kFloats, any)) list_between(begin, begin + kStretch);
  }
  list_between(begin, row.size());
  for (; begin < row.size(); begin += kLanes) {
    below = count_in(below, load(row.data() + begin) < all(low));
  }
  const auto count = static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(kCounts, below)));
  return {count, count + between};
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
HWY_EXPORT(split_loop);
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

CountsBelow count_and_list(std::span<const float> row, float low, float high, Index* positions) {
  return HWY_DYNAMIC_DISPATCH(split_loop)(row, low, high, positions);
}

SammonSums sammon_sums(std::span<const float> d, const float* e, float scale) {
  return HWY_DYNAMIC_DISPATCH(sammon_loop)(d, e, scale);
}

}  // namespace truemap::kernels
#endif
