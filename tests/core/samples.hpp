#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <string>

#include "base/thresholds.hpp"
#include "truemap/data.hpp"
#include "truemap/matrix.hpp"

namespace truemap::testing_support {

Matrix gaussian(std::size_t rows, std::size_t cols, std::uint64_t seed = 1);
/// In the unit cube, which has no thin tails for a method to lose its way in.
Matrix uniform(std::size_t rows, std::size_t cols, std::uint64_t seed = 1);
/// A path from the root of the repository.
std::string source_path(const std::string& path);
const Matrix& digits();
Matrix changed(Matrix matrix, const std::function<double(double)>& change);
/// The first `cols` columns with noise added: a map with plenty of both faults.
Matrix distorted(const Matrix& data, std::size_t cols, double noise);
Matrix distance_matrix(const Matrix& points, Metric metric = Metric::Euclidean);
/// One pair in `period` becomes unknown.
Matrix with_missing_pairs(Matrix distances, std::size_t period);
SparseMatrix as_sparse(const Matrix& matrix);

/// Thresholds under which so many rows take every way that is meant for large data.
Thresholds thresholds_for(std::size_t rows);

/// A method's name as the name of a test.
std::string without_hyphens(const testing::TestParamInfo<std::string>& method);

/// Runs `body` once on each instruction set that this machine has.
void on_every_simd_target(const std::function<void()>& body);

}  // namespace truemap::testing_support
