#pragma once

#include <cstddef>

#include "kernels/lanes.hpp"

namespace truemap::kernels {

/// The right factor of a product has a multiple of this many columns.
inline constexpr std::size_t kProductColumns = kWidestVector / 2;

/// A left factor whose element (r, c) is `values[r * row_step + c * column_step]`.
struct LeftFactor {
  const double* values;
  std::size_t rows;
  std::size_t cols;
  std::size_t row_step;
  std::size_t column_step;

  LeftFactor transposed() const { return {values, cols, rows, column_step, row_step}; }
};

/// `sum += left · right`, where `right` and `sum` are row-major with `width` columns.
void add_product(const LeftFactor& left, const double* right, std::size_t width, double* sum);

}  // namespace truemap::kernels
