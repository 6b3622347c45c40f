#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text_stream.hpp"
#include "truemap/read.hpp"

namespace truemap::io {

/// A line of a matrix of dissimilarities, whose first cell may be a name or a value.
struct MatrixLine {
  std::string first;
  std::size_t line = 0;
  std::size_t start = 0;  ///< Of its cells among the values. A name has a value too.
  std::size_t width = 0;
  std::size_t used = 0;  ///< The width without the missing cells at the end.
};

struct MatrixLines {
  /// At least one. A PHYLIP row that runs over several lines is one of these.
  std::vector<MatrixLine> lines;
  std::vector<double> values;
  /// The first line as text, since it may be a header.
  std::vector<std::string> head;
  std::optional<std::size_t> phylip_count;
};

MatrixLines read_matrix_lines(TextStream& text, const InputOptions& options);

[[noreturn]] void refuse_cell(std::size_t line, std::size_t at, std::string_view cell);

}  // namespace truemap::io
