#include "io/cells.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "io/words.hpp"

namespace truemap::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr std::size_t kGroup = 3;

std::optional<double> plain_number(std::string_view cell, char decimal) {
  double value = 0;
  const char* const begin = cell.data();
  const char* const end = begin + cell.size();
  const auto result = fast_float::from_chars_advanced(
      begin, end, value, fast_float::parse_options(fast_float::general, decimal));
  if (result.ec == std::errc::invalid_argument || result.ptr != end) return std::nullopt;
  return value;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
  text.remove_prefix(digits.size());
  return digits;
}

std::string_view without_spaces(std::string_view cell) {
  for (const std::string_view space : {" "sv, kNoBreakSpace}) {
    while (cell.starts_with(space)) cell.remove_prefix(space.size());
    while (cell.ends_with(space)) cell.remove_suffix(space.size());
  }
  return cell;
}

/// The forms that people and spreadsheets write, respelled for `plain_number`.
std::optional<double> dressed_number(std::string_view cell, char decimal) {
  std::string plain;
  if (take(cell, "-") || take(cell, "\u2212")) {
    plain = "-";
  } else if (take(cell, "+") && cell.starts_with('-')) {
    return std::nullopt;
  }
  const std::string_view lead = take_digits(cell);
  plain += lead;
  if (!lead.empty() && lead.size() <= kGroup && lead[0] != '0') {
    for (const std::string_view mark :
         {decimal == '.' ? ","sv : "."sv, " "sv, kNoBreakSpace, "\u202F"sv, "'"sv, "\u2019"sv}) {
      if (!cell.starts_with(mark)) continue;
      while (take(cell, mark)) {
        const std::string_view group = take_digits(cell);
        if (group.size() != kGroup) return std::nullopt;
        plain += group;
      }
      break;
    }
  }
  return plain_number(plain.append(cell), decimal);
}

/// What follows the day in `10/3`, `10/03/2021`, `10MAR21` or `10 March`. `m2` and `/min` are not.
bool ends_a_date(std::string_view rest) {
  constexpr std::array kMonths{"january"sv,   "february"sv, "march"sv,    "april"sv,
                               "may"sv,       "june"sv,     "july"sv,     "august"sv,
                               "september"sv, "october"sv,  "november"sv, "december"sv};
  constexpr std::size_t kShortMonth = 3;
  const std::size_t last_digits = rest.size() - (rest.find_last_not_of(kDigits) + 1);
  if (last_digits > 1 || (take(rest, "/") && !take_digits(rest).empty())) return true;
  const std::string word = lower_case(rest);
  return word.size() >= kShortMonth &&
         std::ranges::any_of(kMonths, [&](auto month) { return month.starts_with(word); });
}

}  // namespace

std::optional<double> read_number(std::string_view cell, char decimal) {
  if (const auto value = plain_number(cell, decimal)) return value;
  cell = without_spaces(cell);
  if (is_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
  return dressed_number(cell, decimal);
}

bool is_missing(std::string_view cell) {
  constexpr std::array kSpellings{""sv,     "na"sv,     "nan"sv,    "-nan"sv,   "n/a"sv,
                                  "#n/a"sv, "#na"sv,    "<na>"sv,   "null"sv,   "none"sv,
                                  "\\n"sv,  "n.a."sv,   "?"sv,      "."sv,      "-"sv,
                                  "--"sv,   "\u2013"sv, "\u2014"sv, "missing"sv};
  constexpr std::size_t kLongest = 7;
  return cell.size() <= kLongest &&
         std::ranges::find(kSpellings, lower_case(cell)) != kSpellings.end();
}

double number_in(std::string_view cell) {
  auto value = read_number(cell, '.');
  if (!value) value = read_number(cell, ',');
  return value.value_or(NAN);
}

bool is_number(std::string_view cell) { return !std::isnan(number_in(cell)); }

bool is_fraction(std::string_view cell) {
  const double value = number_in(cell);
  return std::abs(value - std::round(value)) > 0;
}

std::string_view unit_of(std::string_view cell) {
  const std::size_t length = cell.find_first_not_of("+-.,0123456789");
  if (length == std::string_view::npos || !is_number(cell.substr(0, length))) return {};
  const std::string_view unit = without_spaces(cell.substr(length));
  const bool is_code = unit.find_first_of("_-.:@") != std::string_view::npos;
  return is_code || ends_a_date(unit) ? std::string_view() : unit;
}

bool is_like_number(std::string_view cell) {
  if (is_number(cell)) return true;
  const std::size_t length = cell.size();
  if (cell.starts_with("-$")) cell.remove_prefix(1);
  for (const std::string_view sign :
       {"%"sv, "$"sv, "\u20AC"sv, "\u00A3"sv, "\u00A5"sv, "<"sv, ">"sv, "~"sv, "("sv, ")"sv}) {
    take(cell, sign);
    if (cell.ends_with(sign)) cell.remove_suffix(sign.size());
  }
  return cell.size() < length && is_number(cell);
}

bool is_zero_padded(std::string_view cell) {
  return cell.size() > 1 && cell[0] == '0' &&
         cell.find_first_not_of(kDigits) == std::string_view::npos;
}

bool may_be_grouped(std::string_view cell, char mark) {
  return cell.find(mark) != std::string_view::npos && read_number(cell, '.') &&
         read_number(cell, ',');
}

bool needs_guard(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of('\'')));
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  text = without_spaces(text);
  if (text.size() < 2 || "=+-@"sv.find(text[0]) == std::string_view::npos) return false;
  const bool is_signed_number = (text[0] == '+' || text[0] == '-') &&
                                kDigits.find(text[1]) != std::string_view::npos &&
                                plain_number(text.substr(1), '.');
  return !is_signed_number;
}

std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace truemap::io
