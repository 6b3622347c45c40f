#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Laying out words for a terminal.
namespace truemap {

/// Valid UTF-8 with no control characters, so that a name cannot drive the terminal.
std::string printable(std::string_view text);

using TextTable = std::vector<std::vector<std::string>>;

/// Indented columns. `alignment` has an 'l' or an 'r' for each.
std::string table_text(const TextTable& table, std::string_view alignment);

/// Users' text, made safe and cut short, for a cell of such a table.
std::string cell_text(std::string_view text);

/// Wrapped at spaces, with `indent` before each line.
std::string paragraph(std::string_view text, std::size_t width = 78,
                      std::string_view indent = "  ");

std::string note_lines(const std::vector<std::string>& notes);

inline constexpr std::size_t kWorstPointsListed = 5;

}  // namespace truemap
