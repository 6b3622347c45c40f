#include "spectral/dense.hpp"

#include <algorithm>
#include <cmath>

#include "base/buffer.hpp"
#include "spectral/axes.hpp"
#include "spectral/small_cholesky.hpp"

namespace truemap {
namespace {

/// The entry of a symmetric matrix that lies in its lower triangle.
double& lower_entry(Matrix& matrix, std::size_t a, std::size_t b) {
  return matrix(std::max(a, b), std::min(a, b));
}

Matrix inverse_of_lower(const Matrix& factor) {
  Matrix inverse(factor.rows, factor.rows);
  for (std::size_t r = 0; r < factor.rows; ++r) {
    inverse(r, r) = 1;
    for (std::size_t k = 0; k < r; ++k) {
      for (std::size_t c = 0; c <= k; ++c) inverse(r, c) -= factor(r, k) * inverse(k, c);
    }
    for (double& value : inverse.row(r)) value /= factor(r, r);
  }
  return inverse;
}

/// Takes `half · halfᵀ` from the blocks on and under the diagonal.
void subtract_square(Matrix& matrix, const Matrix& half, const Chunks& blocks, Run& run) {
  run.parallel_for(blocks.count(), [&](std::size_t column, std::size_t) {
    const std::size_t first = blocks.begin(column);
    const std::size_t width = blocks.length(column);
    const Matrix right = widened(transpose_of(as_left(half, first, width)));
    for (std::size_t block = column; block < blocks.count(); ++block) {
      const Matrix change =
          dense_product(as_left(half, blocks.begin(block), blocks.length(block)), right);
      for (std::size_t r = 0; r < change.rows; ++r) {
        double* target = &matrix(blocks.begin(block) + r, first);
        for (std::size_t c = 0; c < width; ++c) target[c] -= change(r, c);
      }
    }
  });
}

/// One block step of Gauss-Jordan elimination in its symmetric form. Returns the logarithm of the
/// pivot's determinant.
std::optional<double> sweep_block(Matrix& matrix, const Chunks& blocks, std::size_t block,
                                  Run& run) {
  const std::size_t first = blocks.begin(block);
  const std::size_t width = blocks.length(block);
  Matrix columns(matrix.rows, width);
  for (std::size_t r = 0; r < matrix.rows; ++r) {
    for (std::size_t c = 0; c < width; ++c) columns(r, c) = lower_entry(matrix, r, first + c);
  }
  const auto factor = cholesky(transpose_of(as_left(columns, first, width)), 0);
  if (!factor) return std::nullopt;
  // With −1 in the pivot's place, the products below leave minus its inverse there.
  double logarithm = 0;
  for (std::size_t c = 0; c < width; ++c) {
    logarithm += 2 * std::log((*factor)(c, c));
    std::ranges::fill(columns.row(first + c), 0);
    columns(first + c, c) = -1;
  }
  const Matrix inverse = inverse_of_lower(*factor);
  const Matrix half = dense_product(as_left(columns), transpose_of(as_left(inverse)));
  subtract_square(matrix, half, blocks, run);
  columns = dense_product(as_left(half), inverse);
  for (std::size_t r = 0; r < matrix.rows; ++r) {
    for (std::size_t c = 0; c < width; ++c) lower_entry(matrix, r, first + c) = columns(r, c);
  }
  return logarithm;
}

}  // namespace

Matrix transpose_of(const kernels::LeftFactor& matrix) {
  Matrix turned(matrix.cols, matrix.rows);
  for (std::size_t r = 0; r < matrix.rows; ++r) {
    for (std::size_t c = 0; c < matrix.cols; ++c) {
      turned(c, r) = matrix.values[r * matrix.row_step + c * matrix.column_step];
    }
  }
  return turned;
}

Matrix widened(const Matrix& matrix) {
  return padded_to(matrix, round_up(matrix.cols, kernels::kProductColumns));
}

Matrix dense_product(const kernels::LeftFactor& left, const Matrix& right) {
  if (right.cols % kernels::kProductColumns != 0) {
    return first_columns(dense_product(left, widened(right)), right.cols);
  }
  Matrix result(left.rows, right.cols);
  kernels::add_product(left, right.values.data(), right.cols, result.values.data());
  return result;
}

std::optional<double> invert_symmetric(Matrix& matrix, Run& run) {
  const Chunks blocks{matrix.rows, 64};
  double logarithm = 0;
  for (std::size_t block = 0; block < blocks.count(); ++block) {
    const std::optional<double> part = sweep_block(matrix, blocks, block, run);
    if (!part) return std::nullopt;
    logarithm += *part;
  }
  for (std::size_t r = 0; r < matrix.rows; ++r) {
    for (std::size_t c = 0; c <= r; ++c) matrix(r, c) = matrix(c, r) = -matrix(r, c);
  }
  return logarithm;
}

}  // namespace truemap
