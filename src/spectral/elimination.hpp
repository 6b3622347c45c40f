#pragma once

#include <cstddef>
#include <vector>

#include "spectral/sparse_symmetric.hpp"

namespace truemap {

/// Adjacent columns of a Cholesky factor that are stored as one dense block.
struct Supernode {
  Index first = 0;
  Index width = 0;
  /// The rows under the diagonal block that are not all zero, rising.
  std::vector<Index> below;
};

/// Where the factor of a matrix will not be zero, which tells its cost before it is paid.
struct Elimination {
  /// The matrix's row at each position of the factor, and the reverse.
  std::vector<Index> row_at;
  std::vector<Index> position_of;
  std::vector<Supernode> supernodes;
  double entries = 0;
  double multiplications = 0;
};

Elimination plan_elimination(const SparseSymmetric& matrix, Run& run);

}  // namespace truemap
