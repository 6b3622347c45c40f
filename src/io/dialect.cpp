#include "io/dialect.hpp"

#include <algorithm>
#include <functional>

#include "io/cells.hpp"
#include "io/phrases.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

/// How well a delimiter explains the first lines.
struct Fit {
  std::size_t records = 0;
  std::size_t split_records = 0;
  std::size_t number_bytes = 0;
  bool has_quotes = false;
  bool is_even = true;
  bool has_columns = false;  ///< As `blanks_part_columns` says.
};

Fit fit_of(const TextStream& text, char delimiter) {
  constexpr std::size_t kRecords = 60;
  constexpr std::size_t kBytes = std::size_t{1} << 16;
  std::vector<Record> records;
  try {
    records = sample_records(text, delimiter, kRecords, kBytes);
  } catch (const InputError&) {
    return {};  // Quotes that do not close say that this is not the delimiter.
  }
  if (records.empty()) return {};
  if (!records.back().is_comment()) std::erase_if(records, std::mem_fn(&Record::is_comment));
  Fit fit{.records = records.size(),
          .has_columns = delimiter == ' ' && blanks_part_columns(records)};
  for (const Record& record : records) {
    fit.is_even = fit.is_even && record.fields.size() == records.back().fields.size();
    if (record.fields.size() < 2) continue;
    ++fit.split_records;
    for (const Field& field : record.fields) {
      if (is_number(field.raw)) fit.number_bytes += field.raw.size() + 1;
      fit.has_quotes = fit.has_quotes || field.is_quoted;
    }
  }
  return fit;
}

/// Marks that are rarer within cells are tried first, and a later one must do clearly better.
bool beats(const Fit& later, const Fit& earlier, bool has_numbers) {
  if (later.split_records < earlier.split_records) return false;
  if (has_numbers && earlier.number_bytes + later.number_bytes > 0) {
    return 2 * later.number_bytes > 3 * earlier.number_bytes;
  }
  return later.is_even && !earlier.is_even;
}

char find_delimiter(const TextStream& text, const InputOptions& options, bool has_numbers) {
  char best = options.decimal == ',' ? ';' : ',';
  std::optional<Fit> best_fit;
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    const Fit fit = fit_of(text, delimiter);
    if (fit.split_records == 0 || 3 * fit.split_records < fit.records) continue;
    if (delimiter == options.decimal && !fit.has_quotes) continue;
    // Spaces are also within labels, so they need numbers or clear columns to speak for them.
    const bool has_columns = has_numbers ? fit.is_even : fit.has_columns;
    if (delimiter == ' ' && (!has_numbers || fit.number_bytes == 0) && (best_fit || !has_columns)) {
      continue;
    }
    if (!best_fit || beats(fit, *best_fit, has_numbers)) {
      best = delimiter;
      best_fit = fit;
    }
  }
  return best;
}

}  // namespace

Sample take_sample(TextStream& text, const InputOptions& options, bool has_numbers) {
  constexpr std::size_t kRecords = 20'000;
  constexpr std::size_t kBytes = std::size_t{1} << 20;
  widen_to_sample(text);
  Sample sample;
  sample.delimiter =
      options.delimiter ? *options.delimiter : find_delimiter(text, options, has_numbers);
  sample.records = sample_records(text, sample.delimiter, kRecords, kBytes);
  if (sample.records.empty()) {
    fail("{}", text.is_complete() ? "the file is empty" : "its first megabyte is blank");
  }
  return sample;
}

char find_decimal(std::span<const Record> records, char delimiter, const InputOptions& options,
                  const std::function<bool(std::size_t)>& is_read) {
  if (options.decimal) return *options.decimal;
  const char usual = delimiter == ';' ? ',' : '.';
  const char unusual = delimiter == ';' ? '.' : ',';
  std::size_t usual_cells = 0;
  std::size_t unusual_cells = 0;
  std::string doubt;
  for (const Record& record : records) {
    for (std::size_t column = 0; column < record.fields.size(); ++column) {
      if (!is_read(column)) continue;
      const std::string_view cell = record.fields[column].raw;
      const bool fits_usual = read_number(cell, usual).has_value();
      const bool fits_unusual = read_number(cell, unusual).has_value();
      if (fits_usual != fits_unusual) ++(fits_usual ? usual_cells : unusual_cells);
      if (doubt.empty() && may_be_grouped(cell, unusual)) {
        doubt = fmt::format("{} on line {}", shown(cell), record.line);
      }
    }
  }
  if (usual_cells + unusual_cells == 0 && !doubt.empty()) {
    fail(
        "{} may be a fraction or over a thousand; give the decimal mark, as --decimal point or "
        "--decimal comma",
        doubt);
  }
  return unusual_cells > usual_cells ? unusual : usual;
}

}  // namespace truemap::io
