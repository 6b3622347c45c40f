#include "io/matrix_lines.hpp"

#include <algorithm>
#include <cmath>

#include "io/cells.hpp"
#include "io/columns.hpp"
#include "io/dialect.hpp"
#include "io/limits.hpp"
#include "io/number_store.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using Records = std::span<const Record>;

constexpr std::ptrdiff_t kNameWidth = 10;

bool has_number(const Record& record) {
  return std::ranges::any_of(record.fields, [](const Field& f) { return is_number(f.raw); });
}

bool is_remark(const Record& record) {
  return record.is_comment() && !is_id_name(record.fields[0].raw) &&
         !is_missing(record.fields[0].raw) &&
         (record.fields[0].raw == "#" || record.fields[0].raw.starts_with("# ") ||
          !has_number(record));
}

/// A lone word may also be the first row of a triangle, but then the next has two cells or fewer.
Records without_preamble(Records records) {
  while (records.size() > 1 && is_remark(records[0])) records = records.subspan(1);
  const auto wide = std::ranges::find_if(records, [](const Record& r) { return r.filled() > 2; });
  if (wide == records.end()) return records;
  const bool are_titles = std::all_of(records.begin(), wide, [](const Record& record) {
    return !has_number(record) || is_remark(record);
  });
  return are_titles ? Records(wide, records.end()) : records;
}

/// A lone count also opens a column of values, and a triangle whose next line has two.
std::optional<std::size_t> phylip_count(Records records) {
  if (records.size() < 3 || records[0].fields.size() != 1) return std::nullopt;
  const std::string_view cell = records[0].fields[0].raw;
  if (cell.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const std::vector<Field>& next = records[1].fields;
  const bool is_column = records[2].fields.size() == 1;
  const bool is_triangle = next.size() == 2 && read_number(next[1].raw, '.') != 0;
  if (!is_word(next[0].raw) && (is_column || is_triangle || cell == "0")) return std::nullopt;
  const double count = *read_number(cell, '.');
  if (count > kMostRows) fail("{} rows are past the limit of {}", shown(cell), kMostRows);
  return static_cast<std::size_t>(count);
}

/// The blank between a PHYLIP matrix's values, whose names may hold any other delimiter.
std::optional<char> phylip_delimiter(TextStream& text) {
  constexpr std::size_t kRecords = 8;
  widen_to_sample(text);
  const auto is_value = [](const Field& field) {
    return is_number(field.raw) && !field.raw.ends_with(',') &&
           field.raw.find(' ') == std::string_view::npos;
  };
  // Other delimiters may stand beside the quotes, which would not close.
  if (text.window().find('"') != std::string_view::npos) return std::nullopt;
  for (const char delimiter : {'\t', ' '}) {
    const std::vector<Record> sample = sample_records(text, delimiter, kRecords, kMostLineBytes);
    const Records records = without_preamble(sample);
    if (!phylip_count(records)) continue;
    const Record& widest = *std::ranges::max_element(records, {}, &Record::filled);
    const std::span<const Field> cells = std::span(widest.fields).first(widest.filled());
    if (cells.size() > 2 && std::ranges::all_of(cells.last(2), is_value)) return delimiter;
  }
  return std::nullopt;
}

class LineCollector {
 public:
  LineCollector(char decimal, std::optional<std::size_t> phylip_count) : decimal_(decimal) {
    file_.phylip_count = phylip_count;
  }

  void add(const Record& record) {
    const std::span<const Field> fields = record.fields;
    if (!file_.phylip_count) {
      if (file_.lines.empty()) {
        for (const Field& field : fields) file_.head.push_back(field.text());
      }
      const std::string first = fields[0].text();
      open(first, record.line, read_number(first, decimal_).value_or(NAN));
      return append(record, 1);
    }
    if (continues_row(record)) return append(record, 0);
    part_touching_value();
    std::string name = fields[0].text();
    std::size_t at = 1;
    for (; at < fields.size() && continues_name(fields, at); ++at) name += ' ' + fields[at].text();
    open_phylip(std::move(name), record.line);
    append(record, at);
    // The first row has no count to go by, but its only value would be the diagonal's.
    const MatrixLine& row = file_.lines.back();
    if (file_.lines.size() == 1 && row.width == 1 && may_touch_ &&
        row.first.find(decimal_, kNameWidth) != std::string::npos) {
      take_touching_value();
    }
  }

  MatrixLines finish() {
    part_touching_value();
    file_.values = store_.take();
    if (file_.lines.empty()) fail("there are no dissimilarities in the file");
    return std::move(file_);
  }

 private:
  /// PHYLIP's names are ten characters wide and may hold spaces, as `Squir Monk` and `Seq 12` do.
  /// A whole number is part of one only where the values are written with a decimal mark.
  bool continues_name(std::span<const Field> fields, std::size_t at) const {
    const std::string_view cell = fields[at].raw;
    if (is_word(cell)) return true;
    const auto column_of = [&](std::size_t i) {
      return fields[i].raw.data() - fields[0].raw.data();
    };
    if (cell.find(decimal_) != std::string_view::npos || is_missing(cell) ||
        column_of(at) + std::ssize(cell) > kNameWidth) {
      return false;
    }
    if (at + 1 == fields.size()) return file_.lines.empty() && cell != "0";
    return column_of(at + 1) >= kNameWidth &&
           column_of(at + 1) > column_of(at) + std::ssize(cell) + 1 &&
           column_of(at) == column_of(at - 1) + std::ssize(fields[at - 1].raw) + 1 &&
           fields[at + 1].raw.find(decimal_) != std::string_view::npos;
  }

  bool continues_row(const Record& record) const {
    if (file_.lines.empty() || is_word(record.fields[0].raw)) return false;
    return file_.lines.back().width - 1 < values_wanted();
  }

  /// By the last row. The first tells the form: a triangle's has no value, or only its diagonal's.
  std::size_t values_wanted() const {
    const std::size_t first = file_.lines[0].width - 1;
    return first > 1 ? file_.phylip_count.value_or(0) : first + file_.lines.size() - 1;
  }

  /// A name of full width may touch its first value, as in `Chimpanzee2.0`, but names may be longer
  /// too. Until the row's length tells, that value is kept as the name's own, with room before it.
  void open_phylip(std::string name, std::size_t line) {
    const std::string rest = std::ssize(name) > kNameWidth ? name.substr(kNameWidth) : "";
    const double value = read_number(rest, decimal_).value_or(NAN);
    may_touch_ = file_.lines.empty() ? value == 0 : !std::isnan(value);
    *store_.extend(1) = NAN;
    ++count_;
    open(std::move(name), line, value);
  }

  void part_touching_value() {
    if (may_touch_ && file_.lines.back().width == values_wanted()) take_touching_value();
  }

  void take_touching_value() {
    MatrixLine& row = file_.lines.back();
    row.first.resize(kNameWidth);
    --row.start;
    ++row.width;
    ++row.used;
    may_touch_ = false;
  }

  void open(std::string first, std::size_t line, double value) {
    budget_.spend(sizeof(MatrixLine) + first.size());
    *store_.extend(1) = value;
    const std::size_t used = is_missing(first) ? 0 : 1;
    file_.lines.push_back({std::move(first), line, count_++, 1, used});
  }

  void append(const Record& record, std::size_t from) {
    MatrixLine& line = file_.lines.back();
    const bool may_be_header = file_.lines.size() == 1 && !file_.phylip_count;
    double* values = store_.extend(record.fields.size() - from);
    for (std::size_t at = from; at < record.fields.size(); ++at) {
      const std::string_view cell = record.fields[at].raw;
      const std::optional<double> value = read_number(cell, decimal_);
      if (!value && !(may_be_header && is_word(cell))) refuse_cell(record.line, at, cell);
      *values++ = value.value_or(NAN);
      ++count_;
      ++line.width;
      if (!value || !std::isnan(*value)) line.used = line.width;
    }
  }

  char decimal_;
  MatrixLines file_;
  NumberStore store_;
  TextBudget budget_;
  std::size_t count_ = 0;
  bool may_touch_ = false;
};

}  // namespace

void refuse_cell(std::size_t line, std::size_t at, std::string_view cell) {
  fail("line {}, column {}: {} is not a number, as --distances needs", line, at + 1, shown(cell));
}

MatrixLines read_matrix_lines(TextStream& text, const InputOptions& options) {
  InputOptions form{.delimiter = options.delimiter, .decimal = options.decimal};
  if (!form.delimiter) form.delimiter = phylip_delimiter(text);
  Sample sample = take_sample(text, form, true);
  Records records = without_preamble(sample.records);
  const std::optional<std::size_t> count = phylip_count(records);
  if (count) records = records.subspan(1);
  const std::size_t first_line = records[0].line;
  const char decimal =
      find_decimal(records, sample.delimiter, options, [](std::size_t) { return true; });
  LineCollector collector(decimal, count);
  sample.records = {};
  RecordReader reader(text, sample.delimiter);
  while (const Record* record = reader.next()) {
    if (record->line < first_line || record->is_blank()) continue;
    if (record->line == first_line || !is_remark(*record)) collector.add(*record);
  }
  return collector.finish();
}

}  // namespace truemap::io
