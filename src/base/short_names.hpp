#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace truemap {

/// The characters of UTF-8 text.
std::vector<std::string_view> characters(std::string_view text);

using CharacterWidth = std::function<double(std::string_view character)>;

/// Each name within `room`, where characters are 1 wide unless `width_of` is given. A long name
/// keeps its two ends, and the word in which it differs from those that it would then read like.
std::vector<std::string> short_names(const std::vector<std::string>& names, double room,
                                     const CharacterWidth& width_of = {});

}  // namespace truemap
