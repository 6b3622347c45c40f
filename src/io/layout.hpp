#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/dialect.hpp"

namespace truemap::io {

/// Where a table starts in its file, and what its columns are called.
struct Layout {
  /// One for each column. Their numbers from 1 where there is no header.
  std::vector<std::string> names;
  bool has_header = false;
  /// No column holds numbers, so nothing tells a header from a first row.
  bool header_is_assumed = false;
  /// The sample's records below the header. There is at least one.
  std::span<const Record> body;
  std::vector<std::string> notes;
};

/// `may_ask` is whether --header can settle a doubt. Elsewhere the join shows a row too many.
Layout find_layout(const Sample& sample, std::optional<bool> header, bool may_ask);

/// Whether the line opens with a `#` that stands alone.
bool has_comment_mark(const Record& record);
/// QIIME's, below the header.
bool is_line_of_types(const Record& record);

/// A line among the rows that starts with `#` and is no row.
bool is_comment_among_rows(const Record& record, std::size_t width);

/// What the sample holds in one column.
struct Tally {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t empty = 0;
  std::size_t zero_padded = 0;
  std::size_t fractions = 0;

  bool holds_numbers() const { return numbers > 0 && numbers >= words; }
};

std::vector<Tally> tally_columns(std::span<const Record> body, std::size_t width);

}  // namespace truemap::io
