#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace truemap {

/// A row's number, from 0.
using Index = std::uint32_t;

/// Someone else's numbers, row after row.
template <class T>
struct MatrixView {
  std::span<const T> values;
  std::size_t rows = 0;
  std::size_t cols = 0;

  std::span<const T> row(std::size_t r) const { return values.subspan(r * cols, cols); }
  T operator()(std::size_t r, std::size_t c) const { return values[r * cols + c]; }
};

/// Numbers of our own, row after row. A map is one of these, with a row for each point.
struct Matrix {
  std::vector<double> values;
  std::size_t rows = 0;
  std::size_t cols = 0;

  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t col_count)
      : values(row_count * col_count), rows(row_count), cols(col_count) {}

  std::span<double> row(std::size_t r) { return {values.data() + r * cols, cols}; }
  std::span<const double> row(std::size_t r) const { return {values.data() + r * cols, cols}; }
  double& operator()(std::size_t r, std::size_t c) { return values[r * cols + c]; }
  double operator()(std::size_t r, std::size_t c) const { return values[r * cols + c]; }
  MatrixView<double> view() const { return {values, rows, cols}; }
  bool operator==(const Matrix&) const = default;
};

/// Someone else's compressed sparse rows. Within a row, columns rise and none comes twice.
struct SparseView {
  std::span<const std::int64_t> row_starts;  ///< `rows + 1` offsets into the two spans below.
  std::span<const std::int32_t> columns;
  std::span<const double> values;
  std::size_t rows = 0;
  std::size_t cols = 0;
};

/// Compressed sparse rows of our own.
struct SparseMatrix {
  std::vector<std::int64_t> row_starts{0};
  std::vector<std::int32_t> columns;
  std::vector<double> values;
  std::size_t rows = 0;
  std::size_t cols = 0;

  SparseView view() const { return {row_starts, columns, values, rows, cols}; }
};

using DataView = std::variant<MatrixView<float>, MatrixView<double>, SparseView>;

inline std::size_t row_count(const DataView& view) {
  return std::visit([](const auto& held) { return held.rows; }, view);
}

inline std::size_t column_count(const DataView& view) {
  return std::visit([](const auto& held) { return held.cols; }, view);
}

}  // namespace truemap
