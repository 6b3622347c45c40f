#include "results/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "base/short_names.hpp"
#include "io/words.hpp"

namespace truemap {
namespace {

constexpr double kMostNameLetters = 40;
constexpr std::size_t kMostPeers = 60;
constexpr std::string_view kIndent = "  ";

std::size_t width_of(std::string_view text) { return characters(text).size(); }

void shorten_name_cells(TextTable& table, std::string_view alignment,
                        const std::vector<std::string>& peers) {
  std::vector<std::string*> cells;
  std::vector<std::string> names;
  for (auto& row : table) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      if (alignment[c] != 'n') continue;
      cells.push_back(&row[c]);
      names.push_back(printable(row[c]));
    }
  }
  std::set<std::string_view> distinct;
  for (std::size_t at = 0; at < peers.size() && distinct.size() <= kMostPeers; ++at)
    distinct.insert(peers[at]);
  if (distinct.size() <= kMostPeers)
    std::ranges::transform(distinct, std::back_inserter(names), printable);
  names = short_names(names, kMostNameLetters);
  for (std::size_t at = 0; at < cells.size(); ++at) *cells[at] = names[at];
}

}  // namespace

std::string printable(std::string_view text) {
  using nlohmann::json;
  const json valid = json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
  return io::printable(valid.get<std::string>());
}

std::string table_text(TextTable table, std::string_view alignment,
                       const std::vector<std::string>& peers) {
  shorten_name_cells(table, alignment, peers);
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : table) {
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], width_of(row[c]));
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - width_of(row[c]), ' ');
      text += kIndent;
      text += alignment[c] == 'r' ? padding + row[c] : row[c] + padding;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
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

std::vector<std::string> ends_text(double low, double high, int digits) {
  const auto text = [&](double end) { return fmt::format("{:.{}g}", end, digits); };
  while (low != high && text(low) == text(high) &&
         digits < std::numeric_limits<double>::max_digits10) {
    ++digits;
  }
  return {text(low), text(high)};
}

std::string note_lines(const std::vector<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes) text += "Note: " + printable(note) + '\n';
  return text;
}

}  // namespace truemap
