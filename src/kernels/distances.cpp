#include "kernels/distances.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/distances.cpp"
#include <hwy/foreach_target.h>

#include "kernels/terms-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

template <Term kTerm>
void list_of(const Formula formula, const PointRows origins, Index from, const PointRows points,
             std::span<const Index> to, float* out) {
  constexpr std::size_t kLookAhead = 8;
  const float* origin = origins.values + from * origins.stride;
  const bool needs_totals =
      formula.finish == Finish::OverTotals || formula.finish == Finish::OverUnion;
  for (std::size_t begin = 0; begin < to.size(); begin += kLanes) {
    const std::size_t count = std::min(kLanes, to.size() - begin);
    float sums[kLanes] = {};
    float totals[kLanes] = {};
    for (std::size_t i = 0; i < count; ++i) {
      const float* other = points.values + to[begin + i] * points.stride;
      const float* later =
          points.values + to[std::min(begin + i + kLookAhead, to.size() - 1)] * points.stride;
      WideSum sum;
      for (std::size_t first = 0; first < points.features; first += kWidestVector) {
        hwy::Prefetch(later + first);
        HWY_UNROLL(4)
        for (std::size_t part = 0; part < kParts; ++part) {
          const std::size_t feature = first + part * kLanes;
          sum[part] = add_term<kTerm>(load(origin + feature), load(other + feature), sum[part]);
        }
      }
      sums[i] = sum.total();
      if (needs_totals) totals[i] = origins.totals[from] + points.totals[to[begin + i]];
    }
    store(finish(formula, load(sums), load(totals)), sums);
    std::copy_n(sums, count, out + begin);
  }
}

void list(const Formula& formula, const PointRows& origins, Index from, const PointRows& points,
          std::span<const Index> to, float* out) {
  const auto loop = formula.term == Term::Square     ? list_of<Term::Square>
                    : formula.term == Term::Absolute ? list_of<Term::Absolute>
                                                     : list_of<Term::Unequal>;
  loop(formula, origins, from, points, to, out);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(list);

void distance_list(const Formula& formula, const PointRows& origins, Index from,
                   const PointRows& points, std::span<const Index> to, float* out) {
  HWY_DYNAMIC_DISPATCH(list)(formula, origins, from, points, to, out);
}

}  // namespace truemap::kernels
#endif
