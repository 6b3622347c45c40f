// The numbers of options, from their text.

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

#include "options/option.hpp"

namespace truemap {
namespace {

template <class Whole>
std::from_chars_result scan_number(std::string_view text, Whole& number) {
  return std::from_chars(text.data(), text.data() + text.size(), number);
}

/// libc++ has no `from_chars` for doubles before macOS 26.
std::from_chars_result scan_number(std::string_view text, double& number) {
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  const bool overflows = std::isinf(number) && text.find_first_of("0123456789") != text.npos;
  return {stop, overflows ? std::errc::result_out_of_range : error};
}

}  // namespace

template <class Number>
Number parse_number(const std::string& name, const std::string& text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = scan_number(text, number);
  if (error == std::errc::result_out_of_range) {
    throw OptionError(fmt::format("{} is out of range for {}", text, name));
  }
  if (error != std::errc() || stop != end) {
    throw OptionError(fmt::format("{} needs a {}number{}, not '{}'", name,
                                  std::is_integral_v<Number> ? "whole " : "",
                                  std::is_unsigned_v<Number> ? " from 0" : "", text));
  }
  return number;
}

template int parse_number(const std::string&, const std::string&);
// Which of these two is `std::size_t`, and which `std::uint64_t`, depends on the system.
template unsigned long parse_number(const std::string&, const std::string&);
template unsigned long long parse_number(const std::string&, const std::string&);
template double parse_number(const std::string&, const std::string&);

}  // namespace truemap
