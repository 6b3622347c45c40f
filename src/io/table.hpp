#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/roles.hpp"
#include "io/text_stream.hpp"
#include "truemap/read.hpp"

namespace truemap::io {

/// The line on which each row starts. Only the rows that do not follow the last are stored.
class RowLines {
 public:
  void add(std::size_t row, std::size_t line);
  /// "line 7", or "row 6" where no lines were added.
  std::string place(std::size_t row) const;

 private:
  struct Jump {
    std::size_t row;
    std::size_t line;
  };
  std::vector<Jump> jumps_;
};

/// What every reader gives. A missing number is NaN.
struct Table {
  Numbers numbers;
  /// Those of the numbers' columns; or none; or, without a header, their places in the file.
  std::vector<std::string> names;
  bool has_header = false;
  bool header_is_assumed = false;
  /// The reader has applied the options that choose columns, as those of arrays do not.
  bool has_roles = false;
  Annotations annotations;
  IdSource id_source = IdSource::None;
  std::string id_column;
  RowLines lines;
  /// As in `DataSet`.
  std::vector<std::size_t> empty_rows;
  /// How dissimilarities were laid out, as in "a lower triangle". Empty for any other table.
  std::string form;
  /// The sheet, array or key that was read, where the file has several.
  std::string part;
  std::vector<std::string> notes;
  /// As in `DataSet`.
  std::vector<LabelColumn> keys;
  bool is_split_at_blanks = false;

  std::size_t rows() const { return row_count(view_of(numbers)); }
  std::size_t cols() const { return column_count(view_of(numbers)); }
  /// "line 7, column 'mass'".
  std::string place(std::size_t row, std::size_t col) const;
};

/// Reads delimited text in one pass. `quotes_texts` is as in `ForeignData`.
Table read_table(TextStream& text, Purpose purpose, const InputOptions& options,
                 bool quotes_texts = false);

}  // namespace truemap::io
