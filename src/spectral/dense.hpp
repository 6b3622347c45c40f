#pragma once

#include <cstddef>
#include <optional>

#include "base/run.hpp"
#include "kernels/products.hpp"
#include "truemap/matrix.hpp"

/// Dense algebra on the SIMD product. Unlike Eigen's, it uses the widest instruction set.
namespace truemap {

inline kernels::LeftFactor as_left(const Matrix& matrix, std::size_t first_row, std::size_t rows) {
  return {matrix.values.data() + first_row * matrix.cols, rows, matrix.cols, matrix.cols, 1};
}
inline kernels::LeftFactor as_left(const Matrix& matrix) { return as_left(matrix, 0, matrix.rows); }

Matrix transpose_of(const kernels::LeftFactor& matrix);

/// With columns of zeros up to a multiple of `kernels::kProductColumns`.
Matrix widened(const Matrix& matrix);

/// `left · right`, on this thread. It copies `right` unless that is `widened`.
Matrix dense_product(const kernels::LeftFactor& left, const Matrix& right);

/// Replaces a symmetric matrix, given by its lower triangle, by its whole inverse, and returns the
/// logarithm of its determinant. Returns nothing, and spoils it, unless it is positive definite.
std::optional<double> invert_symmetric(Matrix& matrix, Run& run);

}  // namespace truemap
