#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "truemap/annotations.hpp"
#include "truemap/matrix.hpp"

namespace truemap::io {

/// Builds a delimited table, cell by cell.
class TableWriter {
 public:
  /// Tab-separated where `path` ends in `.tsv`, and else comma-separated.
  explicit TableWriter(std::string_view path = {});

  /// Quoted where needed. What a spreadsheet would run as a formula gets an apostrophe before it,
  /// which truemap's reader takes off again.
  TableWriter& text(std::string_view cell);
  /// The shortest digits that read back as the same bits. NaN is an empty cell.
  TableWriter& number(double cell);
  void end_row();
  std::string take() { return std::move(content_); }

 private:
  void separate();

  std::string content_;
  char delimiter_;
  bool row_is_open_ = false;
};

/// `x`, `y`, `z`, or `x1` to `xq` beyond three.
std::vector<std::string> coordinate_names(std::size_t dimensions);

/// The content of a map file: the coordinates alone where `path` ends in `.npy`, and else a table
/// of `id`, the coordinates and the labels.
std::string map_file(std::string_view path, MatrixView<double> coordinates,
                     const Annotations& annotations);

std::string npy_file(MatrixView<double> values);

}  // namespace truemap::io
