#include "kernels/gaussians.hpp"

#include "kernels/products.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/gaussians.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

// After Highway itself.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

double exponentiate_loop(std::span<double> values, double peak, double gain) {
  using Tag = hn::CappedTag<double, kProductColumns>;
  const Tag doubles;
  const auto least = hn::Set(doubles, -46.0);
  WideSum<Tag> sum;
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(doubles)) {
    const auto power =
        (hn::LoadU(doubles, &values[i]) - hn::Set(doubles, peak)) * hn::Set(doubles, gain);
    const auto result = hn::IfThenElseZero(power > least, hn::Exp(doubles, hn::Max(power, least)));
    hn::StoreU(result, doubles, &values[i]);
    sum[i % kProductColumns / hn::Lanes(doubles)] += result;
  }
  return sum.total();
}

void saturate_loop(std::span<float> distances, float bandwidth) {
  for (std::size_t i = 0; i < distances.size(); i += kLanes) {
    // From 6 on the result rounds to 1.
    const Floats ratio = hn::Min(load(&distances[i]) / all(bandwidth), all(6));
    store(hn::Neg(hn::Expm1(kFloats, hn::Neg(ratio * ratio))), &distances[i]);
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(exponentiate_loop);
HWY_EXPORT(saturate_loop);

double exponentiate(std::span<double> values, double peak, double gain) {
  return HWY_DYNAMIC_DISPATCH(exponentiate_loop)(values, peak, gain);
}

void saturate(std::span<float> distances, float bandwidth) {
  HWY_DYNAMIC_DISPATCH(saturate_loop)(distances, bandwidth);
}

}  // namespace truemap::kernels
#endif
