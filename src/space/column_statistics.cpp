#include "space/column_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/machine.hpp"
#include "base/squared.hpp"
#include "space/used_columns.hpp"

namespace truemap {

double ColumnStatistics::widest_range() const {
  double widest = 0;
  for (std::size_t c = 0; c < most.size(); ++c) widest = std::max(widest, most[c] - least[c]);
  return widest;
}

double ColumnStatistics::magnitude() const {
  return std::max(std::ranges::max(most), -std::ranges::min(least));
}

double ColumnStatistics::unit() const {
  // The floor keeps a huge constant column finite beside columns that hardly vary.
  return unit_above(std::max(widest_range(), 1e-290 * magnitude()));
}

ColumnStatistics describe_columns(const DataView& view, Run& run) {
  std::vector<std::int32_t> used = used_columns(view);
  const Values slots = in_slots(view, used);
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::size_t cols = column_count(slots.view);
  const auto rows = static_cast<double>(row_count(view));
  ColumnStatistics columns{std::vector(cols, 0.0), std::vector(cols, 0.0),
                           std::vector(cols, kInfinity), std::vector(cols, -kInfinity),
                           std::move(used)};
  std::vector<double> unstored(cols, rows);
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(slots.view, row, [&](std::size_t c, double value) {
      columns.mean[c] += value;
      columns.least[c] = std::min(columns.least[c], value);
      columns.most[c] = std::max(columns.most[c], value);
      unstored[c] -= 1;
    });
  });

  // Squares are summed as shares of the column's range, so that they cannot underflow.
  std::vector<double> gain(cols);
  for (std::size_t c = 0; c < cols; ++c) {
    if (unstored[c] > 0) {
      columns.least[c] = std::min(columns.least[c], 0.0);
      columns.most[c] = std::max(columns.most[c], 0.0);
    }
    columns.mean[c] = std::clamp(columns.mean[c] / rows, columns.least[c], columns.most[c]);
    gain[c] = 1 / unit_above(columns.most[c] - columns.least[c]);
    if (unstored[c] > 0) columns.deviation[c] = unstored[c] * squared(columns.mean[c] * gain[c]);
  }
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(slots.view, row, [&](std::size_t c, double value) {
      const double offset = (value - columns.mean[c]) * gain[c];
      columns.deviation[c] += offset * offset;
    });
  });
  for (std::size_t c = 0; c < cols; ++c) {
    columns.deviation[c] = std::sqrt(columns.deviation[c] / rows) / gain[c];
  }
  return columns;
}

namespace {

double standardized_value(double value, const ColumnStatistics& columns, std::size_t slot,
                          bool centers) {
  const double shift = centers ? columns.mean[slot] : 0;
  if (columns.deviation[slot] > 0) return (value - shift) / columns.deviation[slot];
  // An older model has no least and most.
  const bool is_constant =
      !columns.most.empty() && value >= columns.least[slot] && value <= columns.most[slot];
  return (is_constant ? columns.mean[slot] : value) - shift;
}

/// Centring fills the used columns, and leaves the others as they are.
SparseMatrix standardized_sparse(const SparseView& view, const ColumnStatistics& columns,
                                 bool centers) {
  const std::size_t filled = centers ? columns.used.size() : 0;
  require_memory(static_cast<double>(view.rows * filled) * (sizeof(double) + sizeof(std::int32_t)),
                 "centring the columns");
  SparseMatrix sparse{.rows = view.rows, .cols = view.cols};
  sparse.columns.reserve(std::max(view.rows * filled, view.values.size()));
  sparse.values.reserve(sparse.columns.capacity());
  const auto add = [&](std::size_t column, double value) {
    const auto slot = slot_of(columns.used, column);
    if (slot) value = standardized_value(value, columns, *slot, centers);
    if (value == 0) return;
    sparse.columns.push_back(static_cast<std::int32_t>(column));
    sparse.values.push_back(value);
  };
  for (std::size_t row = 0; row < view.rows; ++row) {
    std::size_t next = 0;
    const auto fill_before = [&](std::size_t end) {
      for (; next < filled && column_at(columns.used, next) <= end; ++next) {
        if (column_at(columns.used, next) < end) add(column_at(columns.used, next), 0);
      }
    };
    for_each_cell(view, row, [&](std::size_t column, double value) {
      fill_before(column);
      add(column, value);
    });
    fill_before(view.cols);
    sparse.row_starts.push_back(std::ssize(sparse.values));
  }
  return sparse;
}

}  // namespace

Values standardize(const DataView& view, const ColumnStatistics& columns, bool keep_zeros) {
  const auto* sparse = std::get_if<SparseView>(&view);
  if (sparse != nullptr && (keep_zeros || !columns.used.empty())) {
    return Values::owning(standardized_sparse(*sparse, columns, !keep_zeros));
  }
  Matrix dense = to_dense(view);
  for (std::size_t row = 0; row < dense.rows; ++row) {
    for (std::size_t c = 0; c < dense.cols; ++c) {
      dense(row, c) = standardized_value(dense(row, c), columns, c, true);
    }
  }
  return Values::owning(std::move(dense));
}

}  // namespace truemap
