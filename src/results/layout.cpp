#include "results/layout.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/words.hpp"

namespace truemap {
namespace {

constexpr std::size_t kMostCellBytes = 48;
constexpr std::string_view kIndent = "  ";

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

}  // namespace

std::string printable(std::string_view text) {
  using nlohmann::json;
  const json valid = json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
  return io::printable(valid.get<std::string>());
}

std::string table_text(const TextTable& table, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : table) {
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], width_of(row[c]));
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - width_of(row[c]), ' ');
      text += kIndent;
      text += alignment[c] == 'l' ? row[c] + padding : padding + row[c];
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string cell_text(std::string_view text) {
  if (text.size() <= kMostCellBytes) return printable(text);
  std::size_t start = text.size() - kMostCellBytes;
  while (start < text.size() && !starts_character(text[start])) ++start;
  return "…" + printable(text.substr(start));
}

std::string paragraph(std::string_view text, std::size_t width, std::string_view indent) {
  std::string lines;
  while (!text.empty()) {
    std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
    lines.append(indent).append(printable(text.substr(0, end))).append("\n");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string note_lines(const std::vector<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes) text += "Note: " + printable(note) + '\n';
  return text;
}

}  // namespace truemap
