#pragma once

#include <optional>
#include <span>
#include <vector>

#include "io/records.hpp"
#include "truemap/read.hpp"

namespace truemap::io {

/// The start of a delimited file, by which its form is told.
struct Sample {
  char delimiter = ',';
  /// At least one, and none blank. Valid until the stream moves on.
  std::vector<Record> records;
};

/// `has_numbers` says that the delimiter which yields the most numbers is the likeliest.
Sample take_sample(TextStream& text, const InputOptions& options, bool has_numbers);

/// The decimal mark of the cells of `records` for which `is_read(column)` holds. Throws
/// `InputError` where they could be read either way.
char find_decimal(std::span<const Record> records, char delimiter, const InputOptions& options,
                  const std::function<bool(std::size_t)>& is_read);

}  // namespace truemap::io
