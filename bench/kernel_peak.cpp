// The distance kernel's speed as a share of what one core can do in fused multiply-adds.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "space/space.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel_peak.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// Enough separate chains to hide the latency, all in registers. Returns how many it did.
double multiply_adds(float* result) {
  constexpr std::size_t kChains = 12;
  constexpr std::size_t kSteps = 5'000'000;
  Floats chains[kChains];
  float start = *result;
  for (Floats& chain : chains) chain = all(start++);
  for (std::size_t step = 0; step < kSteps; ++step) {
    HWY_UNROLL(12)
    for (Floats& chain : chains) chain = hn::MulAdd(chain, all(0.5F), all(1));
  }
  HWY_UNROLL(12)
  for (const Floats& chain : chains) *result += sum_by_halves(kFloats, chain);
  return static_cast<double>(kChains * kSteps * kLanes);
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {
namespace {

HWY_EXPORT(multiply_adds);

/// The best of several runs, in billions a second of what `work` counts.
double best_rate(const std::function<double()>& work) {
  double best = 0;
  for (int run = 0; run < 10; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const double done = work();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best = std::max(best, done / took.count() / 1e9);
  }
  return best;
}

/// As the exact search for neighbours uses the kernel: each block of points against every other.
double kernel_rate(std::size_t features) {
  constexpr std::size_t kPoints = 20'480;
  constexpr std::size_t kSide = 256;
  constexpr std::size_t kStride = kSide + kWidestVector;
  Matrix points(kPoints, features);
  Random random(0);
  std::ranges::generate(points.values, [&] { return random.uniform(); });
  const Data data(points.view());
  const std::vector<Index> all = index_range(0, kPoints);
  const auto columns = data.space().distances().columns(all);
  FloatBuffer out(kSide * kStride);
  return best_rate([&] {
    for (std::size_t begin = 0; begin < kPoints; begin += kSide) {
      const auto rows = std::span(all).subspan((begin + kPoints / 2) % kPoints, kSide);
      columns->tile(rows, begin, kSide, out.data(), kStride);
    }
    return static_cast<double>(kSide * kPoints * features);
  });
}

void report() {
  float result = 0;
  const double peak = best_rate([&] { return HWY_DYNAMIC_DISPATCH(multiply_adds)(&result); });
  fmt::print("Peak: {:.1f} billion multiply-adds a second\n", peak);
  for (const std::size_t features : {50, 384, 1536}) {
    const double rate = kernel_rate(features);
    fmt::print("{} features: {:.1f} billion, {:.0f}% of the peak\n", features, rate,
               100 * rate / peak);
  }
}

}  // namespace
}  // namespace truemap::kernels

int main() { truemap::kernels::report(); }
#endif
