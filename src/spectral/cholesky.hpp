#pragma once

#include <cstddef>
#include <vector>

#include "spectral/elimination.hpp"

namespace truemap {

/// The sparse factor of `matrix + shift · I`, for any number of solves. It works on dense
/// supernodes with the SIMD kernels, and can be cancelled, neither of which Eigen's does.
class Cholesky {
 public:
  /// Throws `Error` unless the sum is positive definite, so a singular matrix needs a shift, and
  /// `InputError`, before the work, if the factor is too large.
  Cholesky(const SparseSymmetric& matrix, double shift, Run& run)
      : Cholesky(matrix, shift, plan_elimination(matrix, run), run) {}
  /// `plan` is that of a matrix with the same entries stored.
  Cholesky(const SparseSymmetric& matrix, double shift, Elimination plan, Run& run);

  /// The X for which (matrix + shift · I) · X = `right`. Eight columns cost no more than one.
  Matrix solve(const Matrix& right, Run& run) const;

 private:
  void load(const SparseSymmetric& matrix, double shift, Run& run);
  void factorize(std::size_t supernode, Run& run);
  void update(std::size_t source, std::size_t begin, std::size_t end, std::vector<double>& scratch);

  Elimination plan_;
  std::vector<Index> supernode_of_;
  /// For each supernode, the inverse of its diagonal block and then the rows below.
  std::vector<Matrix> blocks_;
};

}  // namespace truemap
