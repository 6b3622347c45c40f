#include "io/records.hpp"

#include <algorithm>

#include "io/cells.hpp"
#include "io/limits.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

constexpr std::size_t kFewestRecords = 4;

/// A comment, here or in Matrix Market, in which a quote need not close.
bool is_free_text(std::string_view line, char delimiter) {
  return line.starts_with("# ") || line.starts_with("##") ||
         (delimiter == ' ' && line.starts_with('%'));
}

inline void require_limits(const Record& record, std::size_t line) {
  if (record.fields.back().raw.size() > kMostFieldBytes) {
    fail("line {} has a cell past the limit of {} MB", line, kMostFieldBytes >> 20);
  }
  if (record.fields.size() > kMostColumns) {
    fail("line {} has more than the limit of {} columns", line, kMostColumns);
  }
}

}  // namespace

std::string Field::text() const {
  const std::string_view cell = unguarded(raw);
  if (!is_quoted) return std::string(cell);
  const char escape = has_escapes ? '\\' : '"';
  std::string result;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (cell[i] == escape && i + 1 < cell.size() && cell[i + 1] == '"') ++i;
    result += cell[i];
  }
  return result;
}

std::size_t Record::filled() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(fields, [](const Field& field) { return !field.raw.empty(); }));
}

bool Record::is_blank() const {
  return std::ranges::all_of(fields, [](const Field& field) { return field.raw.empty(); });
}

bool Record::is_comment() const {
  return !fields.empty() && !fields[0].is_quoted && fields[0].raw.starts_with('#');
}

const char* Splitter::skip_padding(const char* at, const char* end) const {
  while (at != end && is_padding(*at)) ++at;
  return at;
}

const char* Splitter::plain_field(const char* at, const char* end, Field& field) const {
  const char* const start = at;
  while (at != end && !ends_field(*at)) ++at;
  const char* stop = at;
  while (stop != start && is_padding(stop[-1])) --stop;
  field.raw = {start, static_cast<std::size_t>(stop - start)};
  return at;
}

/// The end of the field, if `quote` can close it, or else null.
const char* Splitter::after_closing(const char* quote, const char* end) const {
  const char* const after = delimiter_ == ' ' ? quote + 1 : skip_padding(quote + 1, end);
  return after == end || ends_field(*after) ? after : nullptr;
}

/// The line's next quote that has no `escape` before it, if it can close the field, or else null.
const char* Splitter::clean_closing(const char* at, const char* end, char escape) const {
  for (; at != end && *at != '\n' && *at != '\r'; ++at) {
    if (*at == escape && at + 1 != end && at[1] == '"') {
      ++at;
    } else if (*at == '"') {
      return after_closing(at, end) == nullptr ? nullptr : at;
    }
  }
  return nullptr;
}

/// The closing quote of a cell whose first inner `quote` is escaped, or else null. A backslash may
/// also end a cell, as in a path, or stand before a doubled quote.
const char* Splitter::escaped_closing(const char* start, const char* quote, const char* end) const {
  if (quote == end || quote == start || quote[-1] != '\\') return nullptr;
  const char* const closing = clean_closing(quote + 1, end, '\\');
  const bool is_doubled = closing == quote + 1 && clean_closing(quote, end, '"') != nullptr;
  return is_doubled ? nullptr : closing;
}

/// Gives null where more text is needed.
const char* Splitter::quoted_field(const char* at, const char* end, bool is_complete,
                                   Field& field) const {
  const char* const start = at + 1;
  at = std::find(start, end, '"');
  if (const char* const closing = escaped_closing(start, at, end)) {
    field = {{start, static_cast<std::size_t>(closing - start)}, true, true};
    return after_closing(closing, end);
  }
  bool has_stray_quote = false;
  for (; at != end; at = std::find(at + 1, end, '"')) {
    if (at + 1 != end && at[1] == '"') {
      ++at;
      continue;
    }
    const char* const after = after_closing(at, end);
    if (after == nullptr) {
      has_stray_quote = true;
      continue;
    }
    field = {{start, static_cast<std::size_t>(at - start)}, true};
    // A stray quote is kept within one line. Across lines it would swallow rows.
    if (has_stray_quote && field.raw.find_first_of("\r\n") != std::string_view::npos) break;
    return after;
  }
  if (at == end && !is_complete && static_cast<std::size_t>(end - start) <= kMostFieldBytes) {
    return nullptr;
  }
  fail("line {} opens a quote that is not closed at the end of its cell", line_);
}

std::size_t Splitter::split(std::string_view text, bool is_complete, Record& record) {
  if (text.empty()) return 0;
  record.fields.clear();
  const char* at = text.data();
  const char* const end = at + text.size();
  std::size_t breaks = 1;
  const bool has_quotes = !is_free_text(text, delimiter_);
  while (true) {
    at = skip_padding(at, end);
    Field& field = record.fields.emplace_back();
    if (at != end && *at == '"' && has_quotes) {
      at = quoted_field(at, end, is_complete, field);
      if (at == nullptr) return 0;
      breaks += static_cast<std::size_t>(std::ranges::count(field.raw, '\n'));
    } else {
      at = plain_field(at, end, field);
    }
    require_limits(record, line_);
    if (delimiter_ == ' ') at = skip_padding(at, end);
    if (at == end || *at == '\n' || *at == '\r') break;
    if (delimiter_ != ' ') ++at;
  }
  if (at != end && *at == '\r') ++at;
  if (at == end && !is_complete) return 0;
  if (at != end && *at == '\n') ++at;
  record.line = line_;
  line_ += breaks;
  return static_cast<std::size_t>(at - text.data());
}

void widen_to_sample(TextStream& text) {
  constexpr std::size_t kBytes = std::size_t{1} << 20;
  constexpr std::size_t kPlentyOfBytes = std::size_t{8} << 20;
  constexpr std::size_t kPlentyOfLines = 200;
  while (!text.is_complete()) {
    const std::string_view window = text.window();
    const auto lines = static_cast<std::size_t>(
        std::max(std::ranges::count(window, '\n'), std::ranges::count(window, '\r')));
    if (window.size() >= kBytes && lines >= kPlentyOfLines) return;
    if (window.size() >= kPlentyOfBytes && lines >= kFewestRecords) return;
    if (window.size() > kMostLineBytes && lines > 0) return;
    text.extend(1);
  }
}

std::vector<Record> sample_records(const TextStream& text, char delimiter, std::size_t most_records,
                                   std::size_t most_bytes) {
  std::vector<Record> records;
  Splitter splitter(delimiter, 1);
  Record record;
  std::size_t start = 0;
  std::size_t count = 0;
  while (count < most_records && (start < most_bytes || count < kFewestRecords)) {
    const std::size_t used =
        splitter.split(text.window().substr(start), text.is_complete(), record);
    if (used == 0) break;
    start += used;
    if (record.is_blank()) continue;
    if (!record.is_comment() || start >= most_bytes) ++count;
    records.push_back(record);
  }
  return records;
}

const Record* RecordReader::next() {
  while (true) {
    const std::size_t used = splitter_.split(text_->window(), text_->is_complete(), record_);
    if (used > 0) {
      text_->consume(used);
      return &record_;
    }
    if (text_->is_complete()) return nullptr;
    text_->extend(splitter_.line());
  }
}

}  // namespace truemap::io
