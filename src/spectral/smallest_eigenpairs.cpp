#include "spectral/smallest_eigenpairs.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "spectral/cholesky.hpp"

namespace truemap {
namespace {

/// As a share of the largest eigenvalue: far above the factor's rounding, so never singular.
constexpr double kShift = 1e-11;

Matrix without(std::span<const double> direction, Matrix block) {
  const double square =
      std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.0);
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

}  // namespace

Eigenpairs smallest_eigenpairs(const SparseSymmetric& matrix, std::size_t count,
                               std::span<const double> null_vector, Accuracy accuracy, Run& run) {
  count = std::min(count, matrix.rows - (null_vector.empty() ? 0 : 1));
  const double bound = eigenvalue_bound(matrix);
  const double shift = bound > 0 ? kShift * bound : 1;
  const Cholesky factor(matrix, shift, run);
  const auto invert = [&](const Matrix& block) {
    return without(null_vector, factor.solve(without(null_vector, block), run));
  };
  Eigenpairs pairs = top_eigenpairs({matrix.rows, invert}, count, accuracy, run);
  for (double& value : pairs.values) value = std::max(0.0, 1 / value - shift);
  return pairs;
}

}  // namespace truemap
