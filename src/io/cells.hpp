#pragma once

#include <optional>
#include <string_view>

namespace truemap::io {

/// Takes a sign, an exponent and groups of thousands. A missing value is NaN, and other text is
/// nothing. `decimal` is the point or the comma.
std::optional<double> read_number(std::string_view cell, char decimal);

/// Empty, `NA`, `NaN` and the like.
bool is_missing(std::string_view cell);
/// With either decimal mark, and NaN for all else.
double number_in(std::string_view cell);
bool is_number(std::string_view cell);
bool is_fraction(std::string_view cell);
/// The `mm` of `39.1 mm`, or nothing.
std::string_view unit_of(std::string_view cell);
/// A number with something beside it, such as `12%`, `$5` or `<0.01`, or without.
bool is_like_number(std::string_view cell);
inline bool is_word(std::string_view cell) { return !is_like_number(cell) && !is_missing(cell); }
/// Such as `007`, which is a code and no quantity.
bool is_zero_padded(std::string_view cell);
/// Such as `1,234` for the comma, which may be a fraction or over a thousand.
bool may_be_grouped(std::string_view cell, char mark);

/// Whether a spreadsheet would run the text, or `unguarded` would change it.
bool needs_guard(std::string_view text);
std::string_view unguarded(std::string_view cell);

}  // namespace truemap::io
