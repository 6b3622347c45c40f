#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/text_stream.hpp"

namespace truemap::io {

/// A cell without the blanks and quotes round it. Quotes within are still doubled or escaped.
struct Field {
  std::string_view raw;
  bool is_quoted = false;
  /// A quote within has a backslash before it, as R's `write.table` has it.
  bool has_escapes = false;

  /// The text that the cell stands for, without a formula's guard.
  std::string text() const;
};

struct Record {
  std::vector<Field> fields;
  std::size_t line = 0;  ///< Where it starts.

  /// The number of cells that are not empty.
  std::size_t filled() const;
  bool is_blank() const;
  bool is_comment() const;
};

/// Empty past the record's end.
inline std::string_view cell_at(const Record& record, std::size_t column) {
  return column < record.fields.size() ? record.fields[column].raw : std::string_view();
}

/// Splits the records of `text` one by one. A space as `delimiter` is any run of blanks.
class Splitter {
 public:
  Splitter(char delimiter, std::size_t line) : delimiter_(delimiter), line_(line) {}

  /// Gives the bytes used, or 0 if `text` is empty or ends within a record and is not complete.
  std::size_t split(std::string_view text, bool is_complete, Record& record);
  std::size_t line() const { return line_; }

 private:
  bool is_padding(char c) const { return c == ' ' || (c == '\t' && delimiter_ != '\t'); }
  bool ends_field(char c) const {
    return c == delimiter_ || c == '\n' || c == '\r' || (c == '\t' && delimiter_ == ' ');
  }
  const char* skip_padding(const char* at, const char* end) const;
  const char* plain_field(const char* at, const char* end, Field& field) const;
  const char* after_closing(const char* quote, const char* end) const;
  const char* clean_closing(const char* at, const char* end, char escape) const;
  const char* escaped_closing(const char* start, const char* quote, const char* end) const;
  const char* quoted_field(const char* at, const char* end, bool is_complete, Field& field) const;

  char delimiter_;
  std::size_t line_;
};

/// Widens the stream's window to enough lines to tell the file's form by.
void widen_to_sample(TextStream& text);

/// The first records of the window that are not blank. They are valid until the stream moves on.
std::vector<Record> sample_records(const TextStream& text, char delimiter, std::size_t most_records,
                                   std::size_t most_bytes);

/// Reads a stream's records to its end.
class RecordReader {
 public:
  RecordReader(TextStream& text, char delimiter) : text_(&text), splitter_(delimiter, 1) {}

  /// Null at the end. The record is valid until the next call.
  const Record* next();

 private:
  TextStream* text_;
  Splitter splitter_;
  Record record_;
};

}  // namespace truemap::io
