#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "truemap/error.hpp"

namespace truemap::io {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

/// A user's text for a one-line message, with its control characters spelled out, but for `kept`.
std::string printable(std::string_view text, std::string_view kept = {});
/// The same in quotes, and cut short where it is long.
std::string shown(std::string_view text);
/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);
/// The first `most`, shown, then "and 3 more".
std::string listed(const std::vector<std::string>& texts, std::size_t most = 5);

std::string lower_case(std::string_view text);

}  // namespace truemap::io
