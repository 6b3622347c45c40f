#include "io/write.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>

#include "io/cells.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

bool has_extension(std::string_view path, std::string_view extension) {
  if (path.ends_with(".gz")) path.remove_suffix(3);
  return lower_case(path).ends_with(extension);
}

/// A label must not be read back as the id or as one more coordinate.
std::string label_header(const std::string& name, std::size_t dimensions) {
  const auto is_among = [&](const std::vector<std::string>& names) {
    return std::ranges::find(names, name) != names.end();
  };
  const bool clashes = name == "id" || name == "x" || name == "y" ||
                       is_among(coordinate_names(dimensions)) ||
                       is_among(coordinate_names(dimensions == 3 ? 3 : dimensions + 1));
  return clashes ? name + "_label" : name;
}

}  // namespace

TableWriter::TableWriter(std::string_view path)
    : delimiter_(has_extension(path, ".tsv") ? '\t' : ',') {}

void TableWriter::separate() {
  if (row_is_open_) content_ += delimiter_;
  row_is_open_ = true;
}

TableWriter& TableWriter::text(std::string_view cell) {
  separate();
  // Semicolons too, as a spreadsheet that splits at them could find a formula after one.
  const bool is_quoted = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos ||
                         cell.starts_with(' ') || cell.ends_with(' ') || cell.starts_with('#');
  if (is_quoted) content_ += '"';
  if (needs_guard(cell)) content_ += '\'';
  for (const char c : cell) content_.append(c == '"' ? 2 : 1, c);
  if (is_quoted) content_ += '"';
  return *this;
}

TableWriter& TableWriter::number(double cell) {
  separate();
  if (!std::isnan(cell)) fmt::format_to(std::back_inserter(content_), FMT_COMPILE("{}"), cell);
  return *this;
}

void TableWriter::end_row() {
  content_ += '\n';
  row_is_open_ = false;
}

std::vector<std::string> coordinate_names(std::size_t dimensions) {
  std::vector<std::string> names;
  names.reserve(dimensions);
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    names.push_back(dimensions <= 3 ? std::string(1, "xyz"[axis]) : fmt::format("x{}", axis + 1));
  }
  return names;
}

std::string map_file(std::string_view path, MatrixView<double> coordinates,
                     const Annotations& annotations) {
  if (has_extension(path, ".npy")) return npy_file(coordinates);
  TableWriter table(path);
  table.text("id");
  for (const std::string& name : coordinate_names(coordinates.cols)) table.text(name);
  for (const LabelColumn& label : annotations.labels) {
    table.text(label_header(label.name, coordinates.cols));
  }
  table.end_row();
  for (std::size_t row = 0; row < coordinates.rows; ++row) {
    table.text(annotations.id_of(row));
    for (const double value : coordinates.row(row)) table.number(value);
    for (const LabelColumn& label : annotations.labels) table.text(label.values[row]);
    table.end_row();
  }
  return table.take();
}

std::string npy_file(MatrixView<double> values) {
  constexpr std::size_t kHeaderBytes =
      118;  // The numbers then start at 128, aligned as NumPy's do.
  const std::string header =
      fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', values.rows, values.cols);
  std::string content = "\x93NUMPY";
  content += {1, 0, kHeaderBytes, 0};
  content += fmt::format("{:{}}\n", header, kHeaderBytes - 1);
  content.append(reinterpret_cast<const char*>(values.values.data()), values.values.size_bytes());
  return content;
}

}  // namespace truemap::io
