#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "truemap/matrix.hpp"

/// For the systems of a dozen unknowns that each new row or each patch brings.
namespace truemap {

/// The lower factor of `square` plus `ridge` on its diagonal, if that is positive definite.
inline std::optional<Matrix> cholesky(Matrix square, double ridge) {
  for (std::size_t i = 0; i < square.rows; ++i) {
    square(i, i) += ridge;
    for (std::size_t j = 0; j <= i; ++j) {
      double rest = square(i, j);
      for (std::size_t k = 0; k < j; ++k) rest -= square(i, k) * square(j, k);
      if (j == i && !(rest > 0)) return std::nullopt;
      square(i, j) = j == i ? std::sqrt(rest) : rest / square(j, j);
    }
  }
  return square;
}

/// Turns the right side into the solution.
inline void solve_factored(const Matrix& factor, std::span<double> values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) values[i] -= factor(i, k) * values[k];
    values[i] /= factor(i, i);
  }
  for (std::size_t i = values.size(); i-- > 0;) {
    for (std::size_t k = i + 1; k < values.size(); ++k) values[i] -= factor(k, i) * values[k];
    values[i] /= factor(i, i);
  }
}

}  // namespace truemap
