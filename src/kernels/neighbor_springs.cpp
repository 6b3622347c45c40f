#include "kernels/neighbor_springs.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <vector>

#include "base/buffer.hpp"
#include "kernels/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/neighbor_springs.cpp"
#include <hwy/foreach_target.h>

#include "kernels/gathered-inl.hpp"
#include "kernels/weights-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// The lists lie all over the memory.
HWY_INLINE void fetch_ahead(const SpringLists& springs, std::span<const Index> points,
                            std::size_t at) {
  constexpr std::size_t kListsAhead = 4;
  constexpr std::size_t kUsualLength = 3 * kWidestVector;
  hwy::Prefetch(springs.starts + points[std::min(at + 2 * kListsAhead, points.size() - 1)]);
  const std::size_t start = springs.starts[points[std::min(at + kListsAhead, points.size() - 1)]];
  for (std::size_t i = 0; i < kUsualLength; i += kWidestVector) {
    hwy::Prefetch(springs.targets + start + i);
    hwy::Prefetch(springs.lengths + start + i);
  }
}

template <bool kPlane>
void listed_loop(const SpringLists springs, const MapPoints map, std::span<const Index> points,
                 float weight, const float* slack, float* sums) {
  constexpr std::size_t kStretch = 8 * kWidestVector;
  const std::size_t dimensions = kPlane ? 2 : map.dimensions;
  std::vector<float> copies(dimensions * kStretch);
  const Gathered<kPlane, kStretch> there{copies.data(), dimensions};
  for (std::size_t i = 0; i < points.size(); ++i) {
    fetch_ahead(springs, points, i);
    const float* here = map.positions + points[i] * dimensions;
    const float shortest = slack == nullptr ? 0 : slack[points[i]];
    const std::size_t start = springs.starts[points[i]];
    const std::size_t end = springs.starts[points[i] + 1];
    WideSum force_x;
    WideSum force_y;
    std::size_t count = 0;
    for (std::size_t step = start; step < end; step += kWidestVector) {
      const std::size_t slot = (step - start) % kStretch;
      if (slot == 0) {
        const std::size_t copied = std::min(kStretch, round_up(end - step, kLanes));
        for (std::size_t first = 0; first < copied; first += kLanes) {
          HWY_UNROLL(8)
          for (std::size_t lane = 0; lane < kLanes; ++lane) {
            there.put(first + lane,
                      map.positions + springs.targets[step + first + lane] * dimensions);
          }
        }
      }
      const auto along = [&](std::size_t axis, std::size_t part) HWY_ATTR {
        return all(here[axis]) - there.along(axis, slot + part * kLanes);
      };
      Floats factors[kParts];
      // A part past the end would add only zeros.
      const std::size_t used = (end - step + kLanes - 1) / kLanes;
      HWY_UNROLL(4)
      for (std::size_t part = 0; part < kParts; ++part) {
        if (part == used) break;
        const Floats x = along(0, part);
        const Floats y = dimensions > 1 ? along(1, part) : all(0);
        Floats square = hn::MulAdd(y, y, x * x);
        for (std::size_t axis = 2; axis < dimensions; ++axis) {
          square = hn::MulAdd(along(axis, part), along(axis, part), square);
        }
        const auto counted = hn::And(among_first(end - step, part),
                                     square > all(shortest * shortest + kLeastSquare));
        const Floats length = load(springs.lengths + step + part * kLanes);
        factors[part] =
            hn::IfThenElseZero(counted, hn::MulSub(length, inverse_root(square), all(1)));
        force_x[part] = hn::MulAdd(factors[part], x, force_x[part]);
        force_y[part] = hn::MulAdd(factors[part], y, force_y[part]);
        count += hn::CountTrue(kFloats, counted);
      }
      for (std::size_t axis = 2; axis < dimensions; ++axis) {
        WideSum force;
        for (std::size_t part = 0; part < std::min(kParts, used); ++part) {
          force[part] = hn::MulAdd(factors[part], along(axis, part), force[part]);
        }
        sums[axis * kBlock + i] += weight * force.total();
      }
    }
    sums[i] += weight * force_x.total();
    if (dimensions > 1) sums[kBlock + i] += weight * force_y.total();
    sums[dimensions * kBlock + i] += weight * static_cast<float>(count);
  }
}

void listed_any(const SpringLists& springs, const MapPoints& map, std::span<const Index> points,
                float weight, const float* slack, float* sums) {
  const auto loop = map.dimensions == 2 ? listed_loop<true> : listed_loop<false>;
  loop(springs, map, points, weight, slack, sums);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(listed_any);

void add_listed_springs(const SpringLists& springs, const MapPoints& map,
                        std::span<const Index> points, float weight, const float* slack,
                        float* sums) {
  HWY_DYNAMIC_DISPATCH(listed_any)(springs, map, points, weight, slack, sums);
}

}  // namespace truemap::kernels
#endif
