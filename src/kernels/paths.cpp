#include "kernels/paths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/paths.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

std::size_t relax_loop(float* paths, Index from, std::span<const Link> links, Link* gained) {
  const float* own = paths + from * kSources;
  std::size_t count = 0;
  for (const Link& link : links) {
    float* theirs = paths + link.to * kSources;
    Floats least = all(kUnknown);
    for (std::size_t s = 0; s < kSources; s += kLanes) {
      const Floats offered = load(own + s) + all(link.length);
      const Floats held = load(theirs + s);
      least = hn::IfThenElse(offered < held, hn::Min(least, offered), least);
      store(hn::Min(offered, held), theirs + s);
    }
    gained[count] = {hn::GetLane(hn::MinOfLanes(kFloats, least)), link.to};
    // Highway's emulated vectors give the largest float as the least of infinities.
    count += gained[count].length < hwy::HighestValue<float>() ? 1 : 0;
  }
  return count;
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(relax_loop);

std::size_t relax_links(float* paths, Index from, std::span<const Link> links, Link* gained) {
  return HWY_DYNAMIC_DISPATCH(relax_loop)(paths, from, links, gained);
}

}  // namespace truemap::kernels
#endif
