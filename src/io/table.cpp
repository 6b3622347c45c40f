#include "io/table.hpp"

#include <cmath>
#include <utility>

#include "io/cells.hpp"
#include "io/limits.hpp"
#include "io/number_store.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

/// A sheet's numbers are no evidence of how its texts spell theirs.
char decimal_of(const Layout& layout, const Roles& roles, char delimiter,
                const InputOptions& options, bool quotes_texts) {
  std::vector<bool> is_feature(layout.names.size());
  for (const std::size_t column : roles.features) is_feature[column] = true;
  std::vector<Record> texts;
  if (quotes_texts) texts.assign(layout.body.begin(), layout.body.end());
  for (Record& record : texts) {
    for (Field& field : record.fields) {
      if (!field.is_quoted) field = {};
    }
  }
  return find_decimal(quotes_texts ? texts : layout.body, delimiter, options,
                      [&](std::size_t c) { return c < is_feature.size() && is_feature[c]; });
}

struct DecimalMarks {
  char quoted;
  char bare;
};

/// Sorts the cells of each row into the table, by their columns' roles.
class RowSorter {
 public:
  RowSorter(const Layout& layout, Roles roles, Purpose purpose, DecimalMarks decimal)
      : roles_(std::move(roles)),
        width_(layout.names.size()),
        purpose_(purpose),
        decimal_(decimal) {
    table_.has_roles = true;
    table_.has_header = layout.has_header;
    table_.header_is_assumed = layout.header_is_assumed;
    table_.notes = layout.notes;
    table_.notes.insert(table_.notes.end(), roles_.notes.begin(), roles_.notes.end());
    table_.id_source = roles_.id_source;
    const auto text_name = [&](std::size_t column) {
      const bool is_named =
          layout.has_header && (!layout.names[column].empty() || purpose == Purpose::Metadata);
      return is_named ? layout.names[column] : fmt::format("column_{}", column + 1);
    };
    if (roles_.id && layout.has_header) table_.id_column = layout.names[*roles_.id];
    for (const std::size_t column : roles_.features) {
      table_.names.push_back(layout.names[column]);
      holds_truths_.push_back(holds_truths(layout, column));
    }
    for (const std::size_t column : roles_.labels) {
      table_.annotations.labels.push_back({text_name(column), {}});
    }
    for (const std::size_t column : roles_.factors) {
      table_.annotations.categories.push_back(text_name(column));
    }
    for (const std::size_t column : roles_.keys) table_.keys.push_back({layout.names[column], {}});
  }

  void add(const Record& record) {
    if (record.fields.size() != width_) require_width(record);
    if (rows_ == kMostRows) fail("there are more than the limit of {} rows", kMostRows);
    table_.lines.add(rows_, record.line);
    double* const row = store_.extend(roles_.features.size());
    for (std::size_t col = 0; col < roles_.features.size(); ++col) {
      const Field& field = record.fields[roles_.features[col]];
      const std::string_view cell = field.raw;
      std::optional<double> value =
          read_number(cell, field.is_quoted ? decimal_.quoted : decimal_.bare);
      if (!value && holds_truths_[col]) value = read_truth(cell);
      if (!value || std::isinf(*value)) refuse(cell, col, value.has_value());
      row[col] = *value;
    }
    if (roles_.id) table_.annotations.ids.push_back(keep(record.fields[*roles_.id]));
    for (std::size_t i = 0; i < roles_.labels.size(); ++i) {
      table_.annotations.labels[i].values.push_back(keep(record.fields[roles_.labels[i]]));
    }
    for (std::size_t i = 0; i < roles_.keys.size(); ++i) {
      table_.keys[i].values.push_back(keep(record.fields[roles_.keys[i]]));
    }
    ++rows_;
  }

  Table finish() {
    Matrix numbers;
    numbers.values = store_.take();
    numbers.rows = rows_;
    numbers.cols = roles_.features.size();
    table_.numbers = std::move(numbers);
    return std::move(table_);
  }

 private:
  /// Empty cells past the last column are let through: many programs end a row in a delimiter.
  void require_width(const Record& record) const {
    const std::span<const Field> fields = record.fields;
    if (fields.size() > width_ &&
        std::ranges::all_of(fields.subspan(width_), [](auto& f) { return f.raw.empty(); })) {
      return;
    }
    fail("line {} has {}, but {} {}", record.line, counted(fields.size(), "cell"),
         table_.has_header ? "the header has" : "most lines have", width_);
  }

  [[noreturn]] void refuse(std::string_view cell, std::size_t col, bool is_infinite) const {
    const std::string place = table_.place(rows_, col);
    if (is_infinite) fail("{}: {} is infinite, and cannot be mapped", place, shown(cell));
    if (is_number(cell)) {
      fail("{}: {} is not a number where the decimal mark is {}; mend it, or give --decimal", place,
           shown(cell), decimal_.quoted == '.' ? "the point" : "the comma");
    }
    fail("{}: {} is not a number; mend it, or {}", place, shown(cell),
         purpose_ == Purpose::Map ? "choose the coordinates with --map-columns"
                                  : "name the column in --label or --ignore");
  }

  std::string keep(const Field& field) {
    budget_.spend(field.raw.size());
    return field.text();
  }

  Roles roles_;
  std::size_t width_;
  Purpose purpose_;
  DecimalMarks decimal_;
  std::vector<bool> holds_truths_;
  Table table_;
  NumberStore store_;
  TextBudget budget_;
  std::size_t rows_ = 0;
};

/// Tells the rows from the lines that are none, and notes where that was in doubt.
class RowSieve {
 public:
  explicit RowSieve(const Layout& layout)
      : width_(layout.names.size()),
        first_line_(layout.body[0].line),
        opens_with_numbers_(2 * std::ranges::count_if(layout.body,
                                                      [](const Record& record) {
                                                        return is_number(record.fields[0].raw);
                                                      }) >
                            std::ssize(layout.body)) {}

  bool is_row(const Record& record) {
    if (record.is_blank()) {
      const bool has_cells = record.fields.size() > 1 || record.fields[0].is_quoted;
      if (has_cells && empty_rows_.size() < kMostRows) empty_rows_.push_back(rows_);
      return false;
    }
    if (record.line < first_line_) {
      empty_rows_.clear();
      return false;
    }
    if (record.is_comment() && !admits_comment(record)) return false;
    ++rows_;
    return true;
  }

  void report(Table& table) {
    const auto within = static_cast<std::size_t>(std::ranges::lower_bound(empty_rows_, rows_) -
                                                 empty_rows_.begin());
    if (within > 0) {
      table.notes.push_back(
          fmt::format("Skipped {} of empty cells among the others.", counted(within, "row")));
    }
    table.empty_rows = std::move(empty_rows_);
    kept_.report(table, "Kept", "delete any that is a comment");
    skipped_.report(table, "Skipped", "if one is a row, put its first cell in quotes");
  }

 private:
  struct Marked {
    std::size_t count = 0;
    std::size_t first_line = 0;

    void add(const Record& record) {
      if (count++ == 0) first_line = record.line;
    }
    void report(Table& table, std::string_view done, std::string_view remedy) const {
      if (count == 0) return;
      table.notes.push_back(fmt::format("{} {} with # at the start, from line {}; {}.", done,
                                        counted(count, "full line"), first_line, remedy));
    }
  };

  /// Before a name, `# ` may be part of it. Before a number, it takes the row out.
  bool admits_comment(const Record& record) {
    const bool is_comment = is_comment_among_rows(record, width_);
    if (!is_comment && !has_comment_mark(record)) return true;
    if (!is_comment && !opens_with_numbers_) {
      kept_.add(record);
      return true;
    }
    if (record.fields.size() >= width_ && record.filled() > 1 && !is_line_of_types(record)) {
      skipped_.add(record);
    }
    return false;
  }

  std::size_t width_;
  std::size_t first_line_;
  bool opens_with_numbers_;
  std::size_t rows_ = 0;
  std::vector<std::size_t> empty_rows_;
  Marked kept_;
  Marked skipped_;
};

}  // namespace

void RowLines::add(std::size_t row, std::size_t line) {
  if (jumps_.empty() || line - jumps_.back().line != row - jumps_.back().row) {
    jumps_.push_back({row, line});
  }
}

std::string RowLines::place(std::size_t row) const {
  if (jumps_.empty()) return fmt::format("row {}", row + 1);
  const Jump& jump = *(std::ranges::upper_bound(jumps_, row, {}, &Jump::row) - 1);
  return fmt::format("line {}", jump.line + row - jump.row);
}

std::string Table::place(std::size_t row, std::size_t col) const {
  if (names.empty()) return fmt::format("{}, column {}", lines.place(row), col + 1);
  return fmt::format("{}, column {}", lines.place(row),
                     has_header ? shown(names[col]) : names[col]);
}

Table read_table(TextStream& text, Purpose purpose, const InputOptions& options,
                 bool quotes_texts) {
  Sample sample = take_sample(text, options, purpose != Purpose::Metadata);
  const Layout layout = find_layout(sample, options.header, purpose == Purpose::Data);
  const ColumnTypes types{.quoted = quoted_factors(layout, sample.delimiter, quotes_texts)};
  Roles roles = assign_roles(layout, purpose, options, types);
  const char decimal = decimal_of(layout, roles, sample.delimiter, options, quotes_texts);
  RowSieve sieve(layout);
  RowSorter sorter(layout, std::move(roles), purpose, {decimal, quotes_texts ? '.' : decimal});
  sample.records = {};

  RecordReader reader(text, sample.delimiter);
  while (const Record* record = reader.next()) {
    if (sieve.is_row(*record)) sorter.add(*record);
  }
  Table table = sorter.finish();
  if (table.rows() == 0) fail("there are no rows below the header");
  sieve.report(table);
  table.is_split_at_blanks = sample.delimiter == ' ';
  return table;
}

}  // namespace truemap::io
