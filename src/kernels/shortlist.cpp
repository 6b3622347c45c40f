// Top-k selection, by insertion into a sorted list.

#include "kernels/shortlist.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/shortlist.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// Without a branch on the place, which could not be predicted.
HWY_INLINE void insert(const Shortlist& list, float distance, Index point) {
  const hn::RebindToUnsigned<FloatTag> indices;
  const auto last_lane = hn::Set(indices, Index{kLanes - 1});
  const auto back = hn::And(hn::Iota(indices, 0) + last_lane, last_lane);
  const auto first_lane = hn::FirstN(kFloats, 1);
  // Each vector is turned by one lane, and hands its last to the next.
  Floats handed = all(-1);
  auto handed_points = hn::Zero(indices);
  for (std::size_t at = 0; at < list.count; at += kLanes) {
    const Floats here = load(list.distances + at);
    const auto points = hn::LoadU(indices, list.points + at);
    const Floats turned = hn::TableLookupLanes(here, hn::IndicesFromVec(kFloats, back));
    const auto turned_points = hn::TableLookupLanes(points, hn::IndicesFromVec(indices, back));
    const Floats before = hn::IfThenElse(first_lane, handed, turned);
    const auto points_before =
        hn::IfThenElse(hn::RebindMask(indices, first_lane), handed_points, turned_points);
    const auto moved = hn::IfThenElse(hn::RebindMask(indices, before > all(distance)),
                                      points_before, hn::Set(indices, point));
    hn::StoreU(hn::IfThenElse(hn::RebindMask(indices, here > all(distance)), moved, points),
               indices, list.points + at);
    store(hn::Min(here, hn::Max(before, all(distance))), list.distances + at);
    handed = turned;
    handed_points = turned_points;
  }
}

void offer_loop(const Shortlist& given, std::span<const float> distances, const Index* points) {
  const Shortlist list = given;
  constexpr std::size_t kStretch = 64;
  for (std::size_t begin = 0; begin < distances.size(); begin += kStretch) {
    const Floats limit = all(list.distances[list.count - 1]);
    std::uint64_t nearer = 0;
    for (std::size_t i = 0; i < std::min(kStretch, distances.size() - begin); i += kLanes) {
      nearer |= bits_of(load(distances.data() + begin + i) < limit) << i;
    }
    for (; nearer != 0; nearer &= nearer - 1) {
      const std::size_t at = begin + static_cast<std::size_t>(std::countr_zero(nearer));
      insert(list, distances[at], points[at]);
    }
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(offer_loop);

void offer(const Shortlist& list, std::span<const float> distances, const Index* points) {
  HWY_DYNAMIC_DISPATCH(offer_loop)(list, distances, points);
}

}  // namespace truemap::kernels
#endif
