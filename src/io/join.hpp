#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "io/load.hpp"

namespace truemap::io {

/// The rows of one of two files that are to be joined.
struct Side {
  const std::vector<std::string>& ids;
  IdSource id_source;
  std::size_t rows;
};

struct Join {
  static constexpr std::size_t kAbsent = std::numeric_limits<std::size_t>::max();

  bool is_by_id = false;
  /// By id alone: for each row of the data, its row in the other file.
  std::vector<std::size_t> rows;
  std::vector<std::string> absent_ids;  ///< The data has them, and the other file does not.
  std::vector<std::string> extra_ids;
  std::vector<std::string> notes;
};

/// By id where both have ids, and else by position, for which the caller checks the counts.
Join join_rows(const Side& data, const Side& other, bool by_position);

}  // namespace truemap::io
