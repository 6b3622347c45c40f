#include "space/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/machine.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

// Where SIMD over all cells becomes faster than scalar code over the stored ones.
constexpr double kDenseShare = 0.2;
constexpr std::size_t kAlwaysDenseColumns = 64;

bool is_well_formed(const SparseView& view) {
  if (view.row_starts.empty() || view.row_starts.size() - 1 != view.rows ||
      view.columns.size() != view.values.size() || view.row_starts.front() != 0 ||
      view.row_starts.back() != std::ssize(view.values) ||
      !std::ranges::is_sorted(view.row_starts)) {
    return false;
  }
  bool ordered = true;
  for (std::size_t row = 0; row < view.rows; ++row) {
    std::size_t next = 0;
    for_each_cell(view, row, [&](std::size_t column, double) {
      ordered = ordered && column >= next && column < view.cols;
      next = column + 1;
    });
  }
  return ordered;
}

template <class T>
bool is_well_formed(const MatrixView<T>& view) {
  // The product of a wrong shape may overflow.
  return view.values.size() == view.rows * view.cols &&
         (view.cols == 0 || view.values.size() / view.cols == view.rows);
}

SparseMatrix to_sparse(const DataView& view, std::size_t nonzeros, Run& run) {
  SparseMatrix sparse{.rows = row_count(view), .cols = column_count(view)};
  sparse.columns.reserve(nonzeros);
  sparse.values.reserve(nonzeros);
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, row, [&](std::size_t column, double value) {
      if (value == 0) return;
      sparse.columns.push_back(static_cast<std::int32_t>(column));
      sparse.values.push_back(value);
    });
    sparse.row_starts.push_back(std::ssize(sparse.values));
  });
  return sparse;
}

}  // namespace

void require_well_formed(const DataView& view) {
  if (std::visit([](const auto& held) { return is_well_formed(held); }, view)) return;
  throw InputError(fmt::format("the values do not form a matrix of {} rows and {} columns",
                               row_count(view), column_count(view)));
}

Matrix to_dense(const DataView& view) {
  const std::size_t rows = row_count(view);
  const std::size_t cols = column_count(view);
  require_memory(static_cast<double>(rows) * static_cast<double>(cols) * sizeof(double),
                 fmt::format("a dense table of {} rows and {} columns", rows, cols));
  Matrix dense(rows, cols);
  for (std::size_t row = 0; row < rows; ++row) {
    for_each_cell(view, row, [&](std::size_t column, double value) { dense(row, column) = value; });
  }
  return dense;
}

Values store_by_content(const DataView& view, Run& run) {
  if (column_count(view) > kAlwaysDenseColumns) {
    std::size_t nonzeros = 0;
    for_each_row(view, run, [&](std::size_t row) {
      for_each_cell(view, row, [&](std::size_t, double value) { nonzeros += value != 0 ? 1 : 0; });
    });
    const auto cells = static_cast<double>(row_count(view) * column_count(view));
    if (static_cast<double>(nonzeros) < kDenseShare * cells) {
      return Values::owning(to_sparse(view, nonzeros, run));
    }
  }
  return store_as(view, false, run);
}

Values store_as(const DataView& view, bool sparse, Run& run) {
  if (sparse) return Values::owning(to_sparse(view, 0, run));
  return is_sparse(view) ? Values::owning(to_dense(view)) : Values{view};
}

std::string name_place(std::string_view kind, std::size_t position,
                       std::span<const std::string> names) {
  const bool named = position < names.size() && !names[position].empty();
  return named ? fmt::format("{} {} ({})", kind, position + 1, names[position])
               : fmt::format("{} {}", kind, position + 1);
}

double unit_above(double magnitude) {
  int exponent = 0;
  std::frexp(magnitude, &exponent);
  return std::ldexp(1.0, std::clamp(exponent, -1000, 1000));
}

}  // namespace truemap
