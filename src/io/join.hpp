#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

namespace truemap::io {

/// The rows of one of two tables that are to be joined.
struct Side {
  const std::vector<std::string>& ids;
  IdSource id_source;
  std::size_t rows;
  std::span<const LabelColumn> labels;
  /// Rows that were left out of this file, and that the other may still have.
  std::size_t dropped = 0;
  std::string_view id_column;
  /// As in `DataSet`.
  std::span<const LabelColumn> keys;
  std::span<const std::string> features;
};

Side side_of(const Table& table);
Side side_of(const DataSet& set);

struct Join {
  static constexpr std::size_t kAbsent = std::numeric_limits<std::size_t>::max();

  bool is_by_id = false;
  /// "position", "id", or the column that stood in for the ids.
  std::string means = "position";
  /// By id alone: for each row of the data, its row in the other file.
  std::vector<std::size_t> rows;
  std::vector<std::string> absent_ids;  ///< The data has them, and the other file does not.
  std::vector<std::string> extra_ids;
  std::vector<std::string> notes;
  /// Why position might be meant instead, if it might.
  std::string doubt;
};

/// By id where both have ids, and else by position, for which the caller checks the counts. A
/// column of names that both have comes before row numbers.
Join find_join(const Side& data, const Side& other, const InputOptions& options);

/// The same, but a doubt is an `InputError`.
Join join_rows(const Side& data, const Side& other, const InputOptions& options);

/// Whether the ids count the rows, from 0 or 1.
bool count_rows(const std::vector<std::string>& ids);
/// Whether they would, once sorted.
bool are_row_numbers(const std::vector<std::string>& ids);

/// The end of a message on unequal numbers of rows, for data that had `count` rows of empty cells.
std::string besides_empty_rows(std::size_t count);

}  // namespace truemap::io
