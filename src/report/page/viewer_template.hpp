#pragma once

#include <string_view>

namespace truemap::page {

/// Where a report's content goes in the template.
inline constexpr std::string_view kContentMark = "<!--content-->";

/// The built viewer: a whole page but for its content. The build writes the definition.
std::string_view viewer_template();

}  // namespace truemap::page
