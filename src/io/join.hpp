#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "truemap/read.hpp"

namespace truemap::io {

/// The rows of one of two files that are to be joined.
struct Side {
  const std::vector<std::string>& ids;
  IdSource id_source;
  std::size_t rows;
  const std::vector<LabelColumn>& labels;
  /// Rows that were left out of this file, and that the other may still have.
  std::size_t dropped = 0;
};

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
};

/// By id where both have ids, and else by position, for which the caller checks the counts. A
/// column of names that both have comes before row numbers.
Join join_rows(const Side& data, const Side& other, const InputOptions& options);

/// The end of a message on unequal numbers of rows, for data that had `count` rows of empty cells.
std::string besides_empty_rows(std::size_t count);

}  // namespace truemap::io
