#pragma once

#include <cstddef>
#include <span>

#include "spectral/eigenpairs.hpp"
#include "spectral/sparse_symmetric.hpp"

namespace truemap {

/// The `count` smallest of a positive semidefinite matrix, by shift and invert. Unlike other
/// `Eigenpairs`, the values rise. `null_vector`, of any length, is a known eigenvector of 0 to
/// leave out, such as a Laplacian's constant; it may be empty. Fewer come back if there are no
/// more. Throws `Error` if a result does not converge.
Eigenpairs smallest_eigenpairs(const SparseSymmetric& matrix, std::size_t count,
                               std::span<const double> null_vector, Accuracy accuracy, Run& run);

/// The same as a result, for a normalised Laplacian, whose eigenvalues are at most 2. Where its
/// graph is too far from a sheet to factorise cheaply, they lie far enough apart to do without.
Eigenpairs laplacian_eigenpairs(const SparseSymmetric& laplacian, std::size_t count,
                                std::span<const double> null_vector, Run& run);

}  // namespace truemap
