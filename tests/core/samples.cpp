#include "core/samples.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <sstream>
#include <string>

#include "base/random.hpp"
#include "core/reference.hpp"
#include "kernels/lanes.hpp"

// After `kernels/lanes.hpp`, which says what Highway leaves out.
#include <hwy/targets.h>

namespace truemap::testing_support {

Matrix gaussian(std::size_t rows, std::size_t cols, std::uint64_t seed) {
  Random random(seed);
  return changed(Matrix(rows, cols), [&](double) { return random.normal(); });
}

Matrix uniform(std::size_t rows, std::size_t cols, std::uint64_t seed) {
  Random random(seed);
  return changed(Matrix(rows, cols), [&](double) { return random.uniform(); });
}

std::string source_path(const std::string& path) { return TRUEMAP_SOURCE_DIR "/" + path; }

const Matrix& digits() {
  static const Matrix pixels = [] {
    Matrix read(1797, 64);
    std::ifstream file(source_path("examples/digits.csv"));
    std::string line;
    std::getline(file, line);
    for (std::size_t row = 0; std::getline(file, line); ++row) {
      std::istringstream cells(line.substr(line.find(',')));
      char comma = 0;
      for (double& value : read.row(row)) cells >> comma >> value;
    }
    return read;
  }();
  return pixels;
}

Matrix changed(Matrix matrix, const std::function<double(double)>& change) {
  for (double& value : matrix.values) value = change(value);
  return matrix;
}

Matrix distorted(const Matrix& data, std::size_t cols, double noise) {
  Matrix map = gaussian(data.rows, cols, 99);
  for (std::size_t row = 0; row < data.rows; ++row) {
    for (std::size_t c = 0; c < cols; ++c) map(row, c) = data(row, c) + noise * map(row, c);
  }
  return map;
}

Matrix distance_matrix(const Matrix& points, Metric metric) {
  Matrix distances(points.rows, points.rows);
  for (std::size_t i = 0; i < points.rows; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      distances(i, j) = distances(j, i) = reference::distance(points.row(i), points.row(j), metric);
    }
  }
  return distances;
}

Matrix with_missing_pairs(Matrix distances, std::size_t period) {
  for (std::size_t i = 0; i < distances.rows; ++i) {
    for (std::size_t j = 0; j < distances.cols; ++j) {
      if (i != j && (i + j) % period == 0) distances(i, j) = NAN;
    }
  }
  return distances;
}

SparseMatrix as_sparse(const Matrix& matrix) {
  SparseMatrix sparse{.rows = matrix.rows, .cols = matrix.cols};
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    for (std::size_t c = 0; c < matrix.cols; ++c) {
      if (matrix(row, c) == 0) continue;
      sparse.columns.push_back(static_cast<std::int32_t>(c));
      sparse.values.push_back(matrix(row, c));
    }
    sparse.row_starts.push_back(std::ssize(sparse.values));
  }
  return sparse;
}

Thresholds thresholds_for(std::size_t rows) {
  const std::size_t half = rows / 2;
  return {.exact_rows = half,
          .all_pairs_rows = half,
          .first_level = half,
          .isomap_rows = half,
          .patch_rows = half,
          .first_patch_landmarks = half,
          .rank_sample = half,
          .rank_tables = half,
          .score_landmarks = half,
          .placing_sample = rows / 4};
}

std::string without_hyphens(const testing::TestParamInfo<std::string>& method) {
  std::string name = method.param;
  std::erase(name, '-');
  return name;
}

void on_every_simd_target(const std::function<void()>& body) {
  const std::int64_t before = hwy::SupportedTargets();
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(before);
}

}  // namespace truemap::testing_support
