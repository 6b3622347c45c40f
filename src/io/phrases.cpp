#include "io/phrases.hpp"

#include <algorithm>
#include <set>

#include "io/cells.hpp"
#include "io/columns.hpp"

namespace truemap::io {
namespace {

/// No label is written with quotes round a word, or with a wide gap.
bool is_laid_out(const Record& record) {
  const auto is_far = [](const Field& left, const Field& right) {
    return right.raw.data() - left.raw.data() != std::ssize(left.raw) + 1;
  };
  return std::ranges::any_of(record.fields, &Field::is_quoted) ||
         std::ranges::adjacent_find(record.fields, is_far) != record.fields.end();
}

bool has_no_word(const Record& record) {
  return std::ranges::none_of(record.fields, [](const Field& f) { return is_word(f.raw); });
}

std::set<std::string_view> levels_in(std::span<const Record> rows, std::size_t column) {
  std::set<std::string_view> levels;
  for (const Record& row : rows) levels.insert(row.fields[column].raw);
  return levels;
}

/// A header has words of its own. A word that every row has, as `cell`, is no column.
bool heads_columns(const Record& first, std::span<const Record> rows) {
  const auto names_ids = [](const Field& field) { return is_id_name(field.raw); };
  if (std::ranges::any_of(first.fields, names_ids)) return true;
  for (std::size_t column = 0; column < first.fields.size(); ++column) {
    const std::set<std::string_view> levels = levels_in(rows, column);
    if (levels.size() == 1 || levels.contains(first.fields[column].raw)) return false;
  }
  return true;
}

}  // namespace

bool blanks_part_columns(std::span<const Record> records) {
  const Record& first = records[0];
  const std::size_t width = records.back().fields.size();
  // R's header has no name for the rows' names.
  const bool is_short = first.fields.size() + 1 == width;
  const std::span<const Record> rows = is_short ? records.subspan(1) : records;
  if (!std::ranges::all_of(rows, [&](const Record& row) { return row.fields.size() == width; })) {
    return false;
  }
  const bool opens_with_ids = levels_in(rows, 0).size() == rows.size();
  if (is_short) return opens_with_ids;
  return opens_with_ids || std::ranges::any_of(rows, is_laid_out) ||
         std::ranges::all_of(rows.subspan(1), has_no_word) || heads_columns(first, rows.subspan(1));
}

void rejoin_names(std::vector<LabelColumn>& columns) {
  const auto holds_names = [](const LabelColumn& column) {
    const std::set<std::string_view> words(column.values.begin(), column.values.end());
    return 2 * words.size() > column.values.size() &&
           std::ranges::all_of(words, [](std::string_view word) {
             return word.find_first_of("0123456789 ") == std::string_view::npos;
           });
  };
  if (!std::ranges::all_of(columns, holds_names)) return;
  std::vector<std::string>& names = columns[0].values;
  for (const LabelColumn& column : std::span(columns).subspan(1)) {
    for (std::size_t row = 0; row < names.size(); ++row) names[row] += ' ' + column.values[row];
  }
  columns.resize(1);
}

}  // namespace truemap::io
