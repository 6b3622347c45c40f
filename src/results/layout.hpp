#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Laying out words for a terminal.
namespace truemap {

/// Valid UTF-8 with no control characters, so that a name cannot drive the terminal.
std::string printable(std::string_view text);

using TextTable = std::vector<std::vector<std::string>>;

/// Indented columns. `alignment` has an 'l' or an 'r' for each, or an 'n' for users' names, which
/// are made safe and cut short. They stay apart from each other, and from `peers` if those are few.
std::string table_text(TextTable table, std::string_view alignment,
                       const std::vector<std::string>& peers = {});

/// Wrapped at spaces, with `indent` before each line.
std::string paragraph(std::string_view text, std::size_t width = 78,
                      std::string_view indent = "  ");

/// Both to `digits` significant digits, or to as many more as tell them apart.
std::vector<std::string> ends_text(double low, double high, int digits);

std::string note_lines(const std::vector<std::string>& notes);

inline constexpr std::size_t kWorstPointsListed = 5;

}  // namespace truemap
