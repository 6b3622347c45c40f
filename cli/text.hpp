#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Laying out words for a terminal.
namespace truemap::cli {

/// Valid UTF-8 with no control characters, so that a name cannot drive the terminal.
std::string printable(std::string_view text);

using Table = std::vector<std::vector<std::string>>;

/// Indented columns. `alignment` has an 'l' or an 'r' for each.
std::string table_text(const Table& table, std::string_view alignment);

/// Users' text, made safe and cut short, for a cell of such a table.
std::string cell_text(std::string_view text);

/// Indented, and wrapped at spaces.
std::string paragraph(std::string_view text);

}  // namespace truemap::cli
