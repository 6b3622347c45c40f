// Shift-invert Lanczos, or Chebyshev-filtered Lanczos where a factor would cost too much.

#include "spectral/smallest_eigenpairs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/vectors.hpp"
#include "spectral/cholesky.hpp"

namespace truemap {
namespace {

/// As a share of the largest eigenvalue: far above the factor's rounding, so never singular.
constexpr double kShift = 1e-11;

Matrix without(std::span<const double> direction, Matrix block) {
  const double square = dot(direction, direction);
  std::vector<double> along(block.cols);
  for (std::size_t row = 0; row < direction.size(); ++row) {
    for (std::size_t c = 0; c < block.cols; ++c) along[c] += direction[row] * block(row, c);
  }
  for (std::size_t row = 0; row < direction.size(); ++row) {
    const double share = direction[row] / square;
    for (std::size_t c = 0; c < block.cols; ++c) block(row, c) -= share * along[c];
  }
  return block;
}

Eigenpairs by_shift_invert(const SparseSymmetric& matrix, Elimination plan, std::size_t count,
                           std::span<const double> null_vector, Accuracy accuracy, Run& run) {
  count = std::min(count, matrix.rows - (null_vector.empty() ? 0 : 1));
  const double bound = eigenvalue_bound(matrix);
  const double shift = bound > 0 ? kShift * bound : 1;
  const Cholesky factor(matrix, shift, std::move(plan), run);
  const auto invert = [&](const Matrix& block) {
    return without(null_vector, factor.solve(without(null_vector, block), run));
  };
  Eigenpairs pairs = top_eigenpairs({matrix.rows, invert}, count, accuracy, run);
  for (double& value : pairs.values) value = std::max(0.0, 1 / value - shift);
  return pairs;
}

/// A value below 2 that `count` eigenvalues lie under, as each lies under its rough estimate.
double find_cutoff(const SparseSymmetric& laplacian, std::size_t count,
                   std::span<const double> null_vector, Run& run) {
  const auto flip = [&](const Matrix& block) {
    Matrix image = product(laplacian, block, run);
    for (std::size_t at = 0; at < image.values.size(); ++at) {
      image.values[at] = 2 * block.values[at] - image.values[at];
    }
    return without(null_vector, std::move(image));
  };
  const double above =
      2 - top_eigenpairs({laplacian.rows, flip}, count, Accuracy::Start, run).values.back();
  return std::min(above + 0.05, (above + 2) / 2);
}

/// Lanczos on a Chebyshev polynomial of the matrix, which is within ±1 from a cutoff up to 2, and
/// rises steeply below.
Eigenpairs by_chebyshev_filter(const SparseSymmetric& laplacian, std::size_t count,
                               std::span<const double> null_vector, Run& run) {
  constexpr int kDegree = 12;
  const double cutoff = find_cutoff(laplacian, count, null_vector, run);
  const double middle = (2 + cutoff) / 2;
  const double half_width = (2 - cutoff) / 2;
  const auto filter = [&](const Matrix& block) {
    Matrix last = without(null_vector, block);
    Matrix before(block.rows, block.cols);
    for (int degree = 1; degree <= kDegree; ++degree) {
      const Matrix image = product(laplacian, last, run);
      const double gain = (degree == 1 ? 1 : 2) / half_width;
      for (std::size_t at = 0; at < last.values.size(); ++at) {
        before.values[at] =
            gain * (middle * last.values[at] - image.values[at]) - before.values[at];
      }
      std::swap(last, before);
    }
    return without(null_vector, std::move(last));
  };
  Eigenpairs pairs = top_eigenpairs({laplacian.rows, filter}, count, Accuracy::Result, run);
  for (double& value : pairs.values) {
    value = std::max(0.0, middle - half_width * std::cosh(std::acosh(value) / kDegree));
  }
  return pairs;
}

}  // namespace

Eigenpairs smallest_eigenpairs(const SparseSymmetric& matrix, std::size_t count,
                               std::span<const double> null_vector, Accuracy accuracy, Run& run) {
  return by_shift_invert(matrix, plan_elimination(matrix, run), count, null_vector, accuracy, run);
}

Eigenpairs laplacian_eigenpairs(const SparseSymmetric& laplacian, std::size_t count,
                                std::span<const double> null_vector, Run& run) {
  // About what the filter takes for each entry, in the factor's far faster multiplications.
  constexpr double kFilterCost = 3e4;
  Elimination plan = plan_elimination(laplacian, run);
  if (plan.multiplications > kFilterCost * static_cast<double>(laplacian.values.size()) &&
      count < laplacian.rows / 2) {
    return by_chebyshev_filter(laplacian, count, null_vector, run);
  }
  return by_shift_invert(laplacian, std::move(plan), count, null_vector, Accuracy::Result, run);
}

}  // namespace truemap
