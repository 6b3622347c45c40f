// The sparse Cholesky factor beside Eigen's, on the Laplacians of neighbour graphs.

#include "spectral/cholesky.hpp"

#include <fmt/core.h>

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <chrono>

#include "base/random.hpp"
#include "truemap/inspect.hpp"

namespace truemap {
namespace {

constexpr double kShift = 1e-6;
constexpr std::size_t kRightSides = 8;
using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Matrix uniform_table(std::size_t rows, std::size_t cols) {
  Matrix table(rows, cols);
  Random random(0);
  std::ranges::generate(table.values, [&] { return random.uniform(); });
  return table;
}

SparseSymmetric laplacian_of(const Matrix& points, Run& run) {
  const Matrix nearest = neighbor_rows(Data(points.view()), kDefaultK);
  std::vector<std::vector<Index>> linked(points.rows);
  for (Index row = 0; row < points.rows; ++row) {
    for (const double other : nearest.row(row)) {
      linked[row].push_back(static_cast<Index>(other));
      linked[static_cast<Index>(other)].push_back(row);
    }
  }
  const auto fill = [&](Index row, RowSums& sums) {
    for (const Index other : linked[row]) sums.add(other, -1);
    sums.add(row, static_cast<double>(linked[row].size()));
  };
  return assemble(points.rows, fill, run);
}

template <class Work>
double seconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compare(std::size_t points, std::size_t dimensions) {
  Run run({.threads = 1});
  const SparseSymmetric matrix = laplacian_of(uniform_table(points, dimensions), run);
  const Matrix right = uniform_table(points, kRightSides);
  const auto size = static_cast<Eigen::Index>(points);
  const std::vector<int> starts(matrix.row_starts.begin(), matrix.row_starts.end());
  const Eigen::SparseMatrix<double> theirs = Eigen::Map<const Eigen::SparseMatrix<double>>(
      size, size, starts.back(), starts.data(), matrix.columns.data(), matrix.values.data());

  std::optional<Cholesky> own;
  Matrix solved;
  const double own_factor = seconds_of([&] { own.emplace(matrix, kShift, run); });
  const double own_solve = seconds_of([&] { solved = own->solve(right, run); });
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> eigen;
  Eigen::MatrixXd reference;
  const Eigen::MatrixXd sides = Eigen::Map<const RowMajor>(right.values.data(), size, kRightSides);
  const double eigen_factor = seconds_of([&] { eigen.setShift(kShift).compute(theirs); });
  const double eigen_solve = seconds_of([&] { reference = eigen.solve(sides); });
  const double difference =
      (Eigen::Map<const RowMajor>(solved.values.data(), size, kRightSides) - reference).norm();
  fmt::print("| {} in {} dimensions | {:.2f} s | {:.2f} s | {:.3f} s | {:.3f} s | {:.0e} |\n",
             points, dimensions, own_factor, eigen_factor, own_solve, eigen_solve,
             difference / reference.norm());
}

}  // namespace
}  // namespace truemap

int main() {
  fmt::print("| Points | Factor | Eigen's | Solve | Eigen's | Relative difference |\n");
  truemap::compare(100'000, 2);
  truemap::compare(30'000, 3);
  truemap::compare(5'000, 10);
}
