#include "io/typed_table.hpp"

#include <cmath>
#include <numeric>

#include "io/cells.hpp"
#include "io/dissimilarities.hpp"
#include "io/limits.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using TypedColumns = std::vector<ForeignColumn>;

std::size_t length_of(const ForeignColumn& column) {
  return std::max(column.numbers.size(), column.texts.size());
}

std::vector<std::string> first_texts(const ForeignColumn& column, std::size_t count) {
  std::vector<std::string> texts;
  texts.reserve(count);
  for (std::size_t row = 0; row < count; ++row) {
    if (!column.texts.empty()) {
      texts.push_back(column.texts[row]);
    } else {
      const double number = column.numbers[row];
      texts.push_back(std::isnan(number) ? "" : fmt::format("{}", number));
    }
  }
  return texts;
}

LabelColumn as_label(const ForeignColumn& column) {
  return {column.name, first_texts(column, length_of(column))};
}

std::size_t require_equal_lengths(const TypedColumns& columns) {
  const std::size_t rows = columns.empty() ? 0 : length_of(columns[0]);
  if (rows == 0) fail("there are no rows");
  require_shape(rows, columns.size());
  for (const ForeignColumn& column : columns) {
    for (const std::size_t length : {column.numbers.size(), column.texts.size()}) {
      if (length == rows || (length == 0 && length_of(column) > 0)) continue;
      fail("column {} has {}, but the first has {}", shown(column.name), counted(length, "row"),
           rows);
    }
  }
  return rows;
}

/// Roles are told from the first rows, spelled out.
Roles typed_roles(const TypedColumns& columns, std::size_t rows, Purpose purpose,
                  const InputOptions& options) {
  constexpr std::size_t kSampledCells = 200'000;
  std::vector<Record> body(std::min(rows, kSampledCells / columns.size() + 3));
  std::vector<std::vector<std::string>> cells;
  cells.reserve(columns.size());
  Layout layout{.has_header = true, .body = body};
  ColumnTypes types;
  for (const ForeignColumn& column : columns) {
    cells.push_back(first_texts(column, body.size()));
    for (std::size_t row = 0; row < body.size(); ++row) {
      body[row].fields.push_back({cells.back()[row], true});
    }
    if (column.is_text) types.texts.push_back(layout.names.size());
    layout.names.push_back(column.name);
  }
  types.opens_with_index = columns[0].is_index;
  return assign_roles(layout, purpose, options, types);
}

/// Takes the columns' numbers over.
void fill_numbers(Table& table, TypedColumns& columns, const std::vector<std::size_t>& features,
                  std::optional<char> decimal) {
  Matrix matrix(length_of(columns[0]), features.size());
  for (const std::size_t feature : features) table.names.push_back(columns[feature].name);
  for (std::size_t col = 0; col < matrix.cols; ++col) {
    ForeignColumn& column = columns[features[col]];
    const char mark = column.is_text ? decimal.value_or('.') : '.';
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      const auto value =
          column.numbers.empty() ? read_number(column.texts[row], mark) : column.numbers[row];
      if (!value) fail("{}: {} is not a number", table.place(row, col), shown(column.texts[row]));
      if (std::isinf(*value)) {
        fail("{}: the value is infinite, and cannot be mapped", table.place(row, col));
      }
      matrix(row, col) = *value;
    }
    column.numbers = std::vector<double>();
  }
  table.numbers = std::move(matrix);
}

}  // namespace

Table read_columns(TypedColumns columns, Purpose purpose, const InputOptions& options) {
  const Roles roles = typed_roles(columns, require_equal_lengths(columns), purpose, options);
  Table table{.has_header = true, .has_roles = true, .id_source = roles.id_source};
  table.notes = roles.notes;
  if (roles.id) {
    table.annotations.ids = as_label(columns[*roles.id]).values;
    table.id_column = columns[*roles.id].name;
  } else if (purpose == Purpose::Metadata && columns[0].is_index) {
    table.id_column = columns[0].name;
  }
  for (const std::size_t column : roles.keys) table.keys.push_back(as_label(columns[column]));
  for (const std::size_t column : roles.labels) {
    LabelColumn& label = table.annotations.labels.emplace_back(as_label(columns[column]));
    if (label.name.empty() && purpose != Purpose::Metadata) {
      label.name = fmt::format("column_{}", column + 1);
    }
    if (columns[column].is_text) table.annotations.categories.push_back(label.name);
  }
  fill_numbers(table, columns, roles.features, options.decimal);
  return table;
}

Table read_square_columns(TypedColumns columns) {
  const std::size_t rows = require_equal_lengths(columns);
  const bool is_named = columns[0].is_index || columns[0].is_text || columns.size() == rows + 1;
  std::vector<std::size_t> features(columns.size() - (is_named ? 1 : 0));
  std::iota(features.begin(), features.end(), is_named ? 1 : 0);
  Table table{.has_header = true};
  fill_numbers(table, columns, features, '.');
  if (features.size() == rows) {
    table.annotations.ids = is_named ? as_label(columns[0]).values : table.names;
    table.id_source = IdSource::Stated;
  }
  make_square(table);
  return table;
}

TypedColumns split_columns(TextStream& text, const std::vector<std::string>& text_columns) {
  TypedColumns columns;
  RecordReader reader(text, ',');
  while (const Record* record = reader.next()) {
    const bool is_header = columns.empty();
    if (is_header) columns.resize(record->fields.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      std::string cell = i < record->fields.size() ? record->fields[i].text() : "";
      if (is_header) {
        columns[i].is_text = std::ranges::count(text_columns, cell) > 0;
        columns[i].name = std::move(cell);
      } else {
        columns[i].texts.push_back(std::move(cell));
      }
    }
  }
  return columns;
}

}  // namespace truemap::io
