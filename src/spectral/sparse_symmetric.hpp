#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "base/run.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// Both triangles are stored.
using SparseSymmetric = SparseMatrix;

/// Collects one row of a matrix. Terms may come in any order, and those of one column add up.
class RowSums {
 public:
  explicit RowSums(std::size_t size) : sums_(size), is_used_(size) {}

  void add(Index column, double term) {
    if (is_used_[column] == 0) used_.push_back(column);
    is_used_[column] = 1;
    sums_[column] += term;
  }

  /// Appends the row to `matrix`, and starts an empty one.
  void move_to(SparseMatrix& matrix);

 private:
  std::vector<double> sums_;
  std::vector<char> is_used_;
  std::vector<Index> used_;
};

/// `fill(row, sums)` gives a row's terms on both sides of the diagonal. It runs on several threads.
SparseSymmetric assemble(std::size_t size, const std::function<void(Index, RowSums&)>& fill,
                         Run& run);

/// `matrix · block`.
Matrix product(const SparseSymmetric& matrix, const Matrix& block, Run& run);

/// The largest sum of a row's absolute values, which no eigenvalue exceeds.
double eigenvalue_bound(const SparseSymmetric& matrix);

}  // namespace truemap
