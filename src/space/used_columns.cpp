#include "space/used_columns.hpp"

#include <algorithm>
#include <utility>

namespace truemap {

std::vector<std::int32_t> used_columns(const DataView& view) {
  constexpr std::size_t kFewColumns = 4096;
  constexpr std::size_t kColumnsForEachUsed = 4;
  constexpr std::size_t kFlagsForEachEntry = 64;
  const auto* sparse = std::get_if<SparseView>(&view);
  if (sparse == nullptr || sparse->cols <= kFewColumns) return {};
  std::vector<std::int32_t> used;
  if (sparse->cols > kFlagsForEachEntry * sparse->columns.size()) {
    used.assign(sparse->columns.begin(), sparse->columns.end());
  } else {
    std::vector<bool> is_seen(sparse->cols);
    for (const std::int32_t column : sparse->columns) {
      if (is_seen[static_cast<std::size_t>(column)]) continue;
      is_seen[static_cast<std::size_t>(column)] = true;
      used.push_back(column);
      if (used.size() * kColumnsForEachUsed > sparse->cols) return {};
    }
  }
  // Rows without any entry need a slot too, as no slots would stand for all.
  if (used.empty()) return {0};
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  return used;
}

std::optional<std::size_t> slot_of(ColumnList used, std::size_t column) {
  if (used.empty()) return column;
  const auto at = std::ranges::lower_bound(used, static_cast<std::int32_t>(column));
  if (at == used.end() || std::cmp_not_equal(*at, column)) return std::nullopt;
  return static_cast<std::size_t>(at - used.begin());
}

Values in_slots(const DataView& view, ColumnList used) {
  if (used.empty()) return {view};
  SparseMatrix narrow{.rows = row_count(view), .cols = used.size()};
  for (std::size_t row = 0; row < narrow.rows; ++row) {
    for_each_cell(view, row, [&](std::size_t column, double value) {
      const auto slot = slot_of(used, column);
      if (!slot) return;
      narrow.columns.push_back(static_cast<std::int32_t>(*slot));
      narrow.values.push_back(value);
    });
    narrow.row_starts.push_back(std::ssize(narrow.values));
  }
  return Values::owning(std::move(narrow));
}

Matrix rows_of_slots(const Matrix& by_column, ColumnList used) {
  if (used.empty()) return by_column;
  Matrix by_slot(used.size(), by_column.cols);
  for (std::size_t slot = 0; slot < used.size(); ++slot) {
    std::ranges::copy(by_column.row(column_at(used, slot)), by_slot.row(slot).begin());
  }
  return by_slot;
}

Matrix rows_of_columns(const Matrix& by_slot, ColumnList used, std::size_t columns) {
  Matrix by_column(columns, by_slot.cols);
  for (std::size_t slot = 0; slot < by_slot.rows; ++slot) {
    std::ranges::copy(by_slot.row(slot), by_column.row(column_at(used, slot)).begin());
  }
  return by_column;
}

}  // namespace truemap
