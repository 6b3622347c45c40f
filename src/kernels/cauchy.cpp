#include "kernels/cauchy.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cauchy.cpp"
#include <hwy/foreach_target.h>

#include "kernels/gathered-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

template <std::size_t kAxes>
void repel(const Body* bodies, Index block, std::span<const Index> near, std::span<const Index> far,
           float* sums) {
  // Two vectors at a time hide the wait for each sum.
  constexpr std::size_t kVectors = kLanes < kCauchyBlock ? 2 : 1;
  float own[kAxes][kCauchyBlock];
  for (std::size_t axis = 0; axis < kAxes; ++axis) {
    for (std::size_t i = 0; i < kCauchyBlock; ++i) own[axis][i] = bodies[block + i].position[axis];
  }
  for (std::size_t lane = 0; lane < kCauchyBlock; lane += kVectors * kLanes) {
    Floats totals[kVectors][kAxes + 1];
    for (auto& vector : totals) {
      for (Floats& total : vector) total = all(0);
    }
    const auto add = [&](const Body& body) HWY_ATTR {
      HWY_UNROLL(2)
      for (std::size_t v = 0; v < kVectors; ++v) {
        Floats offsets[kAxes];
        Floats square = all(1);
        HWY_UNROLL(3)
        for (std::size_t axis = 0; axis < kAxes; ++axis) {
          offsets[axis] = load(&own[axis][lane + v * kLanes]) - all(body.position[axis]);
          square = hn::MulAdd(offsets[axis], offsets[axis], square);
        }
        const Floats q = all(1) / square;
        const Floats weight = q * all(body.mass);
        const Floats factor = q * weight;
        HWY_UNROLL(3)
        for (std::size_t axis = 0; axis < kAxes; ++axis) {
          totals[v][axis] = hn::MulAdd(factor, offsets[axis], totals[v][axis]);
        }
        totals[v][kAxes] = totals[v][kAxes] + weight;
      }
    };
    for (const Index body : far) add(bodies[body]);
    for (const Index first : near) {
      for (const Body& body : std::span(bodies + first, kCauchyBlock)) add(body);
    }
    for (std::size_t v = 0; v < kVectors; ++v) {
      for (std::size_t sum = 0; sum <= kAxes; ++sum) {
        store(totals[v][sum], sums + sum * kCauchyBlock + lane + v * kLanes);
      }
    }
  }
}

template <std::size_t kAxes>
void attract(const float* positions, Index first, const WeightedLinks links, float* sums) {
  constexpr std::size_t kStretch = 512;
  // A large map outgrows the nearer caches.
  constexpr std::size_t kAhead = 48;
  float copies[kAxes * kStretch];
  const Gathered<kAxes == 2, kStretch> there{copies, kAxes};
  const std::size_t padded = links.starts.back() + kWidestVector;
  std::size_t begin = 0;
  std::size_t end = 0;
  for (std::size_t i = 0; i + 1 < links.starts.size(); ++i) {
    const float* here = positions + (first + i) * kAxes;
    WideSum<> totals[kAxes + 1];
    const std::size_t last = links.starts[i + 1];
    for (std::size_t step = links.starts[i]; step < last; step += kWidestVector) {
      if (step + kWidestVector > end) {
        begin = step;
        end = std::min(step + kStretch, padded);
        const std::size_t ahead = std::min(kAhead, padded - end);
        HWY_UNROLL(4)
        for (std::size_t link = begin; link < end; ++link) {
          hwy::Prefetch(positions + std::size_t{links.targets[link + ahead]} * kAxes);
          there.put(link - begin, positions + std::size_t{links.targets[link]} * kAxes);
        }
      }
      HWY_UNROLL(4)
      for (std::size_t part = 0; part < kParts; ++part) {
        const std::size_t at = step + part * kLanes;
        Floats offsets[kAxes];
        Floats square = all(1);
        HWY_UNROLL(3)
        for (std::size_t axis = 0; axis < kAxes; ++axis) {
          offsets[axis] = there.along(axis, at - begin) - all(here[axis]);
          square = hn::MulAdd(offsets[axis], offsets[axis], square);
        }
        const Floats weight =
            hn::IfThenElseZero(among_first(last - step, part), load(links.weights + at) / square);
        HWY_UNROLL(3)
        for (std::size_t axis = 0; axis < kAxes; ++axis) {
          totals[axis][part] = hn::MulAdd(weight, offsets[axis], totals[axis][part]);
        }
        totals[kAxes][part] += weight;
      }
    }
    HWY_UNROLL(4)
    for (std::size_t sum = 0; sum <= kAxes; ++sum) {
      sums[i * (kAxes + 1) + sum] = totals[sum].total();
    }
  }
}

void repel_any(std::size_t dimensions, const Body* bodies, Index block, std::span<const Index> near,
               std::span<const Index> far, float* sums) {
  (dimensions == 2 ? repel<2> : repel<3>)(bodies, block, near, far, sums);
}

void attract_any(std::size_t dimensions, const float* positions, Index first,
                 const WeightedLinks& links, float* sums) {
  (dimensions == 2 ? attract<2> : attract<3>)(positions, first, links, sums);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(repel_any);
HWY_EXPORT(attract_any);

void cauchy_repulsion(std::size_t dimensions, const Body* bodies, Index block,
                      std::span<const Index> near, std::span<const Index> far, float* sums) {
  HWY_DYNAMIC_DISPATCH(repel_any)(dimensions, bodies, block, near, far, sums);
}

void cauchy_attraction(std::size_t dimensions, const float* positions, Index first,
                       const WeightedLinks& links, float* sums) {
  HWY_DYNAMIC_DISPATCH(attract_any)(dimensions, positions, first, links, sums);
}

}  // namespace truemap::kernels
#endif
