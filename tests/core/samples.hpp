#pragma once

#include <cstdint>
#include <functional>

#include "truemap/data.hpp"
#include "truemap/matrix.hpp"

namespace truemap::testing_support {

Matrix gaussian(std::size_t rows, std::size_t cols, std::uint64_t seed = 1);
const Matrix& digits();
Matrix changed(Matrix matrix, const std::function<double(double)>& change);
/// The first `cols` columns with noise added: a map with plenty of both faults.
Matrix distorted(const Matrix& data, std::size_t cols, double noise);
Matrix distance_matrix(const Matrix& points, Metric metric = Metric::Euclidean);
SparseMatrix as_sparse(const Matrix& matrix);

/// Runs `body` once on each instruction set that this machine has.
void on_every_simd_target(const std::function<void()>& body);

}  // namespace truemap::testing_support
