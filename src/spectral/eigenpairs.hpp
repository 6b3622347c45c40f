#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "base/run.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// A symmetric matrix, known by what it does to a block of column vectors. A block's width is a
/// multiple of `kernels::kProductColumns`.
struct SymmetricOperator {
  std::size_t size = 0;
  std::function<Matrix(const Matrix&)> apply;
};

struct Eigenpairs {
  std::vector<double> values;  ///< Falling.
  Matrix vectors;              ///< A column for each value.
};

/// How closely eigenvectors are wanted: as a result, or only as another method's start.
enum class Accuracy { Result, Start };

/// The algebraically largest `count`, which is at most the size. It works on blocks, and so finds
/// every copy of a repeated value. Throws `Error` if a result does not converge.
Eigenpairs top_eigenpairs(const SymmetricOperator& matrix, std::size_t count, Accuracy accuracy,
                          Run& run);

/// All of a small dense symmetric matrix. Threads may call it at once.
Eigenpairs all_eigenpairs(const Matrix& matrix);

}  // namespace truemap
