// Rayleigh-Ritz on a randomised block Krylov subspace.

#include "patches/small_eigenpairs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "base/vectors.hpp"

namespace truemap::patches {
namespace {

using Vector = std::vector<double>;

void add(Vector& to, double factor, std::span<const double> from) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

Vector times(const Matrix& matrix, const Vector& vector) {
  Vector product(matrix.rows);
  for (std::size_t row = 0; row < matrix.rows; ++row) add(product, vector[row], matrix.row(row));
  return product;
}

/// Adds the part of `vector` that is new to an orthonormal basis, unless that is mere rounding.
void extend(std::vector<Vector>& basis, Vector vector, double rounding) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const Vector& other : basis) add(vector, -dot(vector, other), other);
  }
  const double length = std::sqrt(dot(vector, vector));
  if (length <= rounding) return;
  for (double& value : vector) value /= length;
  basis.push_back(std::move(vector));
}

}  // namespace

Eigenpairs leading_eigenpairs(const Matrix& matrix, std::size_t count) {
  constexpr std::size_t kDepth = 5;
  const std::size_t most = kDepth * count;
  if (matrix.rows <= most) return all_eigenpairs(matrix);

  // A block Krylov basis, which stops growing once it holds the matrix's range.
  const double rounding = 1e-11 * std::sqrt(dot(matrix.values, matrix.values));
  std::vector<Vector> basis;
  Random random(0);
  for (std::size_t i = 0; i < count; ++i) {
    Vector start(matrix.rows);
    std::ranges::generate(start, [&] { return random.uniform() - 0.5; });
    extend(basis, times(matrix, start), rounding);
  }
  if (basis.empty()) return {{0.0}, Matrix(matrix.rows, 1)};
  std::vector<Vector> images;
  while (images.size() < basis.size()) {
    images.push_back(times(matrix, basis[images.size()]));
    if (basis.size() < most) extend(basis, images.back(), rounding);
  }

  Matrix reduced(basis.size(), basis.size());
  for (std::size_t a = 0; a < basis.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) reduced(a, b) = reduced(b, a) = dot(basis[a], images[b]);
  }
  Eigenpairs pairs = all_eigenpairs(reduced);
  pairs.values.resize(std::min(count, basis.size()));
  Matrix vectors(matrix.rows, pairs.values.size());
  for (std::size_t a = 0; a < basis.size(); ++a) {
    for (std::size_t row = 0; row < vectors.rows; ++row) {
      for (std::size_t axis = 0; axis < vectors.cols; ++axis) {
        vectors(row, axis) += basis[a][row] * pairs.vectors(a, axis);
      }
    }
  }
  return {std::move(pairs.values), std::move(vectors)};
}

}  // namespace truemap::patches
