#include "kernels/rank_lookup.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/rank_lookup.cpp"
#include <hwy/foreach_target.h>

#include "kernels/knots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

void look_up_loop(const KnotValues& values, const float* table, std::span<float> distances) {
  for (std::size_t i = 0; i < distances.size(); i += kLanes) {
    store(value_in(values, table, load(&distances[i])), &distances[i]);
  }
}

void lesser_loop(const KnotValues& values, const float* table, const float* others,
                 std::span<float> distances) {
  for (std::size_t i = 0; i < distances.size(); i += kLanes) {
    const float* first = others + i / kWidestVector * kWidestVector * kKnots + i % kWidestVector;
    const auto other = [first](std::size_t knot)
                           HWY_ATTR { return load(first + knot * kWidestVector); };
    const Floats distance = load(&distances[i]);
    store(hn::Min(value_in(values, table, distance), value_at(values, other, distance)),
          &distances[i]);
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(look_up_loop);
HWY_EXPORT(lesser_loop);

void look_up(const KnotValues& values, const float* table, std::span<float> distances) {
  HWY_DYNAMIC_DISPATCH(look_up_loop)(values, table, distances);
}

void look_up_lesser(const KnotValues& values, const float* table, const float* others,
                    std::span<float> distances) {
  HWY_DYNAMIC_DISPATCH(lesser_loop)(values, table, others, distances);
}

}  // namespace truemap::kernels
#endif
