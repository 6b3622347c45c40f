#include "io/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/cells.hpp"
#include "io/columns.hpp"
#include "io/number_header.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

using Records = std::span<const Record>;

std::size_t count_numbers(const Record& record) {
  return static_cast<std::size_t>(
      std::ranges::count_if(record.fields, [](const Field& f) { return is_like_number(f.raw); }));
}

/// The commonest number of cells. Among equals, that of the first row with numbers.
std::size_t common_width(Records records) {
  std::map<std::size_t, std::size_t> counts;
  for (const Record& record : records) {
    if (!record.is_comment() || records.back().is_comment()) ++counts[record.fields.size()];
  }
  std::size_t width = records.back().fields.size();
  for (std::size_t i = records.size(); i-- > 0;) {
    const std::size_t own = records[i].fields.size();
    if (counts[own] > counts[width] ||
        (own != width && counts[own] == counts[width] && count_numbers(records[i]) > 0)) {
      width = own;
    }
  }
  return width;
}

void refuse_triangle(Records records) {
  constexpr std::size_t kRows = 3;
  if (records.size() < kRows) return;
  const Record& first = records[0];
  const bool is_phylip = first.fields.size() == 1 && is_number(first.fields[0].raw) &&
                         is_word(records[1].fields[0].raw) && count_numbers(records[2]) > 0 &&
                         is_word(records[2].fields[0].raw);
  const Records last = records.last(kRows);
  const bool is_triangle = last[0].fields.size() + 1 == last[1].fields.size() &&
                           last[1].fields.size() + 1 == last[2].fields.size();
  if (is_phylip || is_triangle) {
    fail("this looks like {} of dissimilarities; give --distances",
         is_phylip ? "a PHYLIP matrix" : "a triangle");
  }
}

/// Comments, and lines that open with a word and hold too little to be the header or a row.
std::size_t count_preamble(Records records, std::size_t width) {
  constexpr std::size_t kMostTitles = 50;
  std::size_t start = 0;
  for (std::size_t titles = 0; start + 1 < records.size() && titles < kMostTitles; ++start) {
    const Record& record = records[start];
    if (record.is_comment() && is_id_name(record.fields[0].raw)) break;  // QIIME's header.
    if (has_comment_mark(record) || is_comment_among_rows(record, width)) continue;
    if (record.is_comment() && count_numbers(record) == 0 && !records.back().is_comment()) continue;
    const auto first = std::ranges::find_if(record.fields, [](auto& f) { return !f.raw.empty(); });
    if (!is_word(first->raw)) break;
    const Records later =
        records.subspan(start + 1).first(std::min(kMostTitles, records.size() - start - 1));
    const auto first_row = std::ranges::find_if(later, [&](const Record& r) {
      return count_numbers(r) > 0 && r.fields.size() >= width && 2 * r.filled() > width;
    });
    const bool fuller_header_follows =
        first_row != later.end() && std::any_of(later.begin(), first_row, [&](const Record& r) {
          return !r.is_comment() && r.fields.size() + 1 >= width && r.fields.size() <= width &&
                 count_numbers(r) == 0 &&
                 (r.filled() > record.filled() || record.fields.size() > width);
        });
    const bool is_lone = record.filled() == 1 && width > 2 &&
                         (record.fields.size() == 1 || first == record.fields.begin());
    const bool is_short = record.fields.size() + 1 < width && later[0].fields.size() != width;
    if (!fuller_header_follows && !is_lone && !is_short && !first->raw.starts_with("sep=")) break;
    ++titles;
  }
  return start;
}

/// Without a header below it, what looked like a title may be a row that has only its name.
bool may_be_row(const Record& title, const Record& row) {
  return !title.is_comment() && title.fields.size() == row.fields.size() &&
         is_word(row.fields[0].raw);
}

enum class Verdict { Header, Row, NoEvidence };

/// Whether the numbers in a row are whole and rise, as column numbers and years do.
bool numbers_are_names(const Record& record) {
  double last = -1;
  std::size_t count = 0;
  for (const Field& field : record.fields) {
    if (!is_number(field.raw)) continue;
    const double value = number_in(field.raw);
    if (value != std::round(value) || (count == 0 ? value > 0 && value < 1000 : value <= last)) {
      return false;
    }
    last = value;
    ++count;
  }
  return count > 1;
}

bool has_distinct_first_cells(Records body) {
  std::vector<std::string_view> cells;
  for (const Record& record : body) cells.push_back(record.fields[0].raw);
  std::ranges::sort(cells);
  return std::ranges::adjacent_find(cells) == cells.end();
}

/// An empty cell above whole numbers is the corner of an index, or else a missing value.
bool heads_an_index(const Record& first, Records body, bool may_ask) {
  if (first.fields[0].is_quoted || count_numbers(first) == 0) return true;
  if (body.size() < 2 || !has_distinct_first_cells(body)) return false;
  std::size_t number = body[0].fields[0].raw == "0" ? 0 : 1;
  const bool counts = std::ranges::all_of(
      body, [&](const Record& record) { return record.fields[0].raw == std::to_string(number++); });
  if (counts || !may_ask) return true;
  fail(
      "line {} opens with an empty cell, so it may be a header above an index, or a row with a "
      "missing value; give --header or --no-header",
      first.line);
}

Verdict judge(const Record& first, Records body, std::size_t width, bool may_ask,
              std::vector<std::string>& notes) {
  if (count_numbers(first) == 0 && (body.empty() || first.fields.size() != width)) {
    return Verdict::Header;
  }
  const std::vector<Tally> tallies = tally_columns(body, width);
  const std::string_view corner = first.fields[0].raw;
  const bool names_the_ids = tallies[0].empty == 0 && (is_index_name(corner) || is_id_name(corner));
  if (names_the_ids && (!corner.empty() || !tallies[0].holds_numbers())) return Verdict::Header;

  std::vector<std::size_t> columns;
  std::vector<std::string_view> words;
  const std::size_t shift = first.fields.size() + 1 == width ? 1 : 0;
  for (std::size_t column = shift; column < width; ++column) {
    if (!tallies[column].holds_numbers()) continue;
    const std::string_view cell = cell_at(first, column - shift);
    if (is_number(cell)) {
      columns.push_back(column - shift);
    } else if (!is_missing(cell)) {
      words.push_back(cell);
    }
  }
  if (std::ranges::none_of(tallies, &Tally::holds_numbers)) return Verdict::NoEvidence;
  if (words.size() > columns.size()) return Verdict::Header;
  if ((!words.empty() || shift == 1 || names_the_ids) && numbers_are_names(first)) {
    return Verdict::Header;
  }
  if (names_the_ids && tallies[0].fractions == 0 && heads_an_index(first, body, may_ask)) {
    return Verdict::Header;
  }
  if (words.empty() && shift == 0 && numbers_are_header(first, body, columns, may_ask, notes)) {
    return Verdict::Header;
  }
  if (words.empty()) return Verdict::Row;
  fail(
      "line {} has the text {} among numbers: mend that cell if the line is a row, or give "
      "--header if it names the columns",
      first.line, shown(words[0]));
}

/// The names in a comment such as NumPy's `# x,y,z`, if it fits the rows.
std::optional<Record> header_in_comment(Record comment, std::size_t width, char delimiter) {
  if (!comment.is_comment()) return std::nullopt;
  std::string_view& first = comment.fields[0].raw;
  if (first == "#" && delimiter == ' ') {
    comment.fields.erase(comment.fields.begin());
  } else if (first.starts_with("# ")) {
    first.remove_prefix(2);
  }
  if (comment.fields.size() != width || comment.filled() < width) return std::nullopt;
  if (count_numbers(comment) > 0) return std::nullopt;
  return comment;
}

std::vector<std::string> names_in(const Record& header, Records body, std::size_t width,
                                  std::vector<std::string>& notes) {
  std::vector<std::string> names;
  names.reserve(width);
  for (const Field& field : header.fields) names.push_back(field.text());
  while (names.size() > width && names.back().empty()) names.pop_back();
  if (names.size() + 1 != width) return names;
  // One short is R's way to leave the row names unnamed, unless the rows end in a delimiter.
  const std::vector<Tally> tallies = tally_columns(body, width);
  if (tallies.back().empty == body.size() ||
      (tallies[0].holds_numbers() && tallies[0].fractions > 0))
    return names;
  if (!has_distinct_first_cells(body)) return names;
  if (tallies[0].holds_numbers() && !body[0].fields[0].is_quoted) {
    notes.emplace_back(
        "The header is one name short, so the first column is taken as row names, as R writes "
        "them; if the commas are decimal marks, give --decimal comma.");
  }
  names.emplace(names.begin());
  return names;
}

}  // namespace

bool has_comment_mark(const Record& record) {
  const std::string_view first = record.fields[0].raw;
  return record.is_comment() && (first == "#" || first.starts_with("# "));
}

bool is_line_of_types(const Record& record) { return record.fields[0].raw.starts_with("#q2:"); }

bool is_comment_among_rows(const Record& record, std::size_t width) {
  if (!record.is_comment() || is_missing(record.fields[0].raw)) return false;
  if (is_line_of_types(record) || record.fields.size() != width) return true;
  if (!has_comment_mark(record)) return record.filled() == 1 && width > 2;
  return std::ranges::none_of(record.fields, [](const Field& f) { return is_number(f.raw); });
}

std::vector<Tally> tally_columns(Records body, std::size_t width) {
  std::vector<Tally> tallies(width);
  for (const Record& record : body) {
    if (is_comment_among_rows(record, width)) continue;
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view cell = cell_at(record, column);
      Tally& tally = tallies[column];
      if (is_like_number(cell)) {
        ++tally.numbers;
        if (is_zero_padded(cell)) ++tally.zero_padded;
        if (is_fraction(cell)) ++tally.fractions;
      } else if (cell.empty()) {
        ++tally.empty;
      } else if (!is_missing(cell)) {
        ++tally.words;
      }
    }
  }
  return tallies;
}

Layout find_layout(const Sample& sample, std::optional<bool> header, bool may_ask) {
  const Records records = sample.records;
  refuse_triangle(records);
  const std::size_t width = common_width(records);
  std::size_t start = count_preamble(records, width);
  Layout layout;
  layout.body = records.subspan(start);

  std::optional<Record> commented;
  if (start > 0) commented = header_in_comment(records[start - 1], width, sample.delimiter);
  Verdict verdict = header == false ? Verdict::Row : Verdict::Header;
  if (!header)
    verdict = judge(records[start], layout.body.subspan(1), width, may_ask, layout.notes);
  if (verdict == Verdict::Row) {
    while (start > 0 && may_be_row(records[start - 1], records[start])) --start;
    layout.body = records.subspan(start);
  }
  if (verdict == Verdict::NoEvidence && commented) verdict = Verdict::Row;

  layout.header_is_assumed = verdict == Verdict::NoEvidence;
  layout.has_header = verdict != Verdict::Row || (commented && header != false);
  if (verdict != Verdict::Row) layout.body = layout.body.subspan(1);
  if (layout.body.empty()) fail("there are no rows below line {}", records[start].line);
  layout.names = layout.has_header ? names_in(verdict == Verdict::Row ? *commented : records[start],
                                              layout.body, width, layout.notes)
                                   : numbered_names(width);
  if (!layout.has_header && start > 0 && has_comment_mark(records[start - 1]) &&
      !is_comment_among_rows(records[start - 1], width)) {
    layout.notes.push_back(fmt::format(
        "Line {} is skipped as a comment; if it is a row, put its first cell in quotes.",
        records[start - 1].line));
  }
  for (const Record& title : records.first(start)) {
    if (title.is_comment()) continue;
    layout.notes.push_back(fmt::format("Line {} ({}) is skipped as a title above the table.",
                                       title.line, shown(title.fields[0].raw)));
    break;
  }
  return layout;
}

}  // namespace truemap::io
