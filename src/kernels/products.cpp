// Dense matrix multiplication (GEMM), blocked for the registers.

#include "kernels/products.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/products.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

void product_loop(const LeftFactor& left, const double* right, std::size_t width, double* sum) {
  constexpr std::size_t kRows = 8;
  const hn::CappedTag<double, kProductColumns> doubles;
  for (std::size_t top = 0; top < left.rows; top += kRows) {
    const double* row[kRows];
    for (std::size_t r = 0; r < kRows; ++r) {
      row[r] = left.values + std::min(top + r, left.rows - 1) * left.row_step;
    }
    for (std::size_t c = 0; c < width; c += hn::Lanes(doubles)) {
      hn::Vec<decltype(doubles)> partial[kRows];
      HWY_UNROLL(8)
      for (auto& value : partial) value = hn::Zero(doubles);
      for (std::size_t inner = 0; inner < left.cols; ++inner) {
        const auto factor = hn::LoadU(doubles, right + inner * width + c);
        HWY_UNROLL(8)
        for (std::size_t r = 0; r < kRows; ++r) {
          partial[r] =
              hn::MulAdd(hn::Set(doubles, row[r][inner * left.column_step]), factor, partial[r]);
        }
      }
      HWY_UNROLL(8)
      for (std::size_t r = 0; r < kRows; ++r) {
        if (top + r >= left.rows) break;
        double* target = sum + (top + r) * width + c;
        hn::StoreU(hn::LoadU(doubles, target) + partial[r], doubles, target);
      }
    }
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(product_loop);

void add_product(const LeftFactor& left, const double* right, std::size_t width, double* sum) {
  HWY_DYNAMIC_DISPATCH(product_loop)(left, right, width, sum);
}

}  // namespace truemap::kernels
#endif
