#include "io/column_types.hpp"

#include <algorithm>
#include <unordered_set>

#include "io/cells.hpp"
#include "io/columns.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

struct Quoting {
  bool has_bare_number = false;
  bool has_fraction = false;
  /// A cell with the delimiter in it has quotes for that reason.
  bool needs_quotes = false;
  std::unordered_set<std::string_view> levels;
};

Quoting quoting_of(const Layout& layout, std::size_t column, char delimiter) {
  Quoting quoting;
  for (const Record& record : layout.body) {
    const std::string_view cell = cell_at(record, column);
    if (!is_number(cell)) continue;
    if (!record.fields[column].is_quoted) return {.has_bare_number = true};
    quoting.has_fraction = quoting.has_fraction || is_fraction(cell);
    quoting.needs_quotes = quoting.needs_quotes || cell.find(delimiter) != std::string_view::npos;
    quoting.levels.insert(cell);
  }
  return quoting;
}

}  // namespace

std::vector<std::size_t> quoted_factors(const Layout& layout, char delimiter, bool is_sheet) {
  constexpr std::size_t kMostLevels = 20;
  std::vector<std::size_t> factors;
  bool has_bare_numbers = false;
  for (std::size_t column = 0; column < layout.names.size(); ++column) {
    const std::string& name = layout.names[column];
    if (is_index_name(name) || is_id_name(name)) continue;
    const Quoting quoting = quoting_of(layout, column, delimiter);
    has_bare_numbers = has_bare_numbers || quoting.has_bare_number;
    if (quoting.levels.empty() || quoting.needs_quotes) continue;
    const bool has_few = quoting.levels.size() <= std::min(kMostLevels, layout.body.size() / 2);
    if (has_few || (!is_sheet && !quoting.has_fraction)) factors.push_back(column);
  }
  if (!has_bare_numbers) factors.clear();
  return factors;
}

std::optional<double> read_truth(std::string_view cell) {
  const std::string word = lower_case(cell);
  if (word != "true" && word != "false") return std::nullopt;
  return word == "true" ? 1 : 0;
}

bool holds_truths(const Layout& layout, std::size_t column) {
  return std::ranges::all_of(layout.body, [&](const Record& record) {
    return read_truth(cell_at(record, column)) || is_missing(cell_at(record, column));
  });
}

}  // namespace truemap::io
