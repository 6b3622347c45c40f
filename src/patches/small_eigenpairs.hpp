#pragma once

#include "spectral/eigenpairs.hpp"

namespace truemap::patches {

/// About the `count` largest of a patch's symmetric matrix, or more or fewer where it is small or
/// of low rank. Those that stand clear of the rest are accurate; the others span a plane that holds
/// nearly as much variance. It is many times faster than `all_eigenpairs`, and as safe in threads.
Eigenpairs leading_eigenpairs(const Matrix& matrix, std::size_t count);

}  // namespace truemap::patches
