// Dense matrix multiplication (GEMM) in single precision, with the right factor packed in panels.

#include "kernels/float_products.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/float_products.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// A panel of this many rows stays in the first cache.
constexpr std::size_t kPanelDepth = 256;
constexpr std::size_t kFactorRows = kParts <= 2 ? 6 : 3;

/// Adds the product of a panel and the `left` rows from `top` on.
HWY_NOINLINE void add_panel_product(const FloatFactor left, std::size_t top, const float* panel,
                                    float* sum, std::size_t sum_stride) {
  const float* rows[kFactorRows];
  HWY_UNROLL(6)
  for (std::size_t r = 0; r < kFactorRows; ++r) {
    rows[r] = left.values + std::min(top + r, left.rows - 1) * left.row_step;
  }
  Floats sums[kFactorRows * kParts];
  HWY_UNROLL(12)
  for (Floats& value : sums) value = all(0);
  for (std::size_t inner = 0; inner < left.cols; ++inner) {
    HWY_UNROLL(12)
    for (std::size_t i = 0; i < kFactorRows * kParts; ++i) {
      sums[i] = hn::MulAdd(all(rows[i / kParts][inner * left.column_step]),
                           load(panel + inner * kWidestVector + i % kParts * kLanes), sums[i]);
    }
  }
  HWY_UNROLL(12)
  for (std::size_t i = 0; i < kFactorRows * kParts; ++i) {
    if (top + i / kParts >= left.rows) break;
    float* target = sum + (top + i / kParts) * sum_stride + i % kParts * kLanes;
    store(load(target) + sums[i], target);
  }
}

void float_product_loop(const FloatFactor left, const FloatFactor right, float* sum,
                        std::size_t sum_stride) {
  alignas(64) float panel[kPanelDepth * kWidestVector];
  for (std::size_t first = 0; first < left.cols; first += kPanelDepth) {
    FloatFactor part = left;
    part.values += first * left.column_step;
    part.cols = std::min(kPanelDepth, left.cols - first);
    for (std::size_t column = 0; column < right.cols; column += kWidestVector) {
      for (std::size_t inner = 0; inner < part.cols; ++inner) {
        const float* from = right.values + (first + inner) * right.row_step;
        for (std::size_t c = 0; c < kWidestVector; ++c) {
          panel[inner * kWidestVector + c] = from[(column + c) * right.column_step];
        }
      }
      for (std::size_t top = 0; top < left.rows; top += kFactorRows) {
        add_panel_product(part, top, panel, sum + column, sum_stride);
      }
    }
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(float_product_loop);

void add_float_product(const FloatFactor& left, const FloatFactor& right, float* sum,
                       std::size_t sum_stride) {
  HWY_DYNAMIC_DISPATCH(float_product_loop)(left, right, sum, sum_stride);
}

}  // namespace truemap::kernels
#endif
