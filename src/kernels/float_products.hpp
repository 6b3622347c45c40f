#pragma once

#include <cstddef>

#include "kernels/lanes.hpp"

namespace truemap::kernels {

/// A matrix whose element (r, c) is `values[r * row_step + c * column_step]`.
struct FloatFactor {
  const float* values;
  std::size_t rows;
  std::size_t cols;
  std::size_t row_step;
  std::size_t column_step = 1;

  FloatFactor transposed() const { return {values, cols, rows, column_step, row_step}; }
};

/// `sum += left · right`, where `right` has a multiple of `kWidestVector` columns.
void add_float_product(const FloatFactor& left, const FloatFactor& right, float* sum,
                       std::size_t sum_stride);

}  // namespace truemap::kernels
