#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "space/values.hpp"

/// Hashed features leave nearly all of their columns empty. What is kept for each column is then
/// kept for the used ones alone, each in a slot. An empty list of used columns stands for all.
namespace truemap {

using ColumnList = std::span<const std::int32_t>;

/// The columns with an entry, rising, where leaving out the others saves much. Else empty.
std::vector<std::int32_t> used_columns(const DataView& view);

/// Nothing for a column that is not used.
std::optional<std::size_t> slot_of(ColumnList used, std::size_t column);

inline std::size_t column_at(ColumnList used, std::size_t slot) {
  return used.empty() ? slot : static_cast<std::size_t>(used[slot]);
}

/// The rows with a column for each slot. `view` must outlive them.
Values in_slots(const DataView& view, ColumnList used);

/// From a row for each column to a row for each slot, and back.
Matrix rows_of_slots(const Matrix& by_column, ColumnList used);
Matrix rows_of_columns(const Matrix& by_slot, ColumnList used, std::size_t columns);

}  // namespace truemap
