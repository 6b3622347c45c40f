#include "io/neighbor_lines.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/machine.hpp"
#include "io/cells.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

struct ListedLine {
  std::size_t line;
  std::vector<std::string> cells;
};

std::vector<ListedLine> lines_of_cells(const Source& source, const InputOptions& options,
                                       Run& run) {
  ByteStream bytes = ByteStream::open(source.file, run);
  TextStream text(bytes, options.encoding);
  widen_to_sample(text);
  // A table's delimiter is the one that gives lines of one length, which these need not have.
  const std::size_t mark = text.window().find_first_of(",;\t");
  RecordReader reader(text, mark == std::string_view::npos ? ' ' : text.window()[mark]);
  std::vector<ListedLine> lines;
  while (const Record* record = reader.next()) {
    if (record->is_blank() || record->is_comment()) continue;
    lines.push_back({record->line, {}});
    for (const Field& field : record->fields) lines.back().cells.push_back(field.text());
  }
  return lines;
}

bool is_neighbor_name(std::string_view cell) { return !is_number(cell) && !is_missing(cell); }

using LineOfId = std::unordered_map<std::string_view, std::size_t>;

/// `row_of` is null unless the lines list ids.
double listed_number(const ListedLine& line, std::size_t at, const LineOfId* row_of) {
  const std::string& cell = line.cells[at];
  if (is_missing(cell) || cell == "-1") return -1;
  if (row_of == nullptr && is_number(cell)) return number_in(cell);
  if (row_of != nullptr && row_of->contains(cell)) return static_cast<double>(row_of->at(cell));
  fail("line {}: the neighbour {} is {}", line.line, shown(cell),
       row_of != nullptr ? "not the id that any line starts with" : "no row number");
}

}  // namespace

std::optional<NeighborLines> read_neighbor_lines(const Source& source, std::size_t rows,
                                                 const InputOptions& options, Run& run) {
  if (!std::filesystem::is_regular_file(source.file) || !source.part.empty()) return std::nullopt;
  std::vector<ListedLine> lines;
  try {
    lines = lines_of_cells(source, options, run);
  } catch (const InputError&) {
    return std::nullopt;  // It is no text.
  }
  if (lines.size() == rows + 1) lines.erase(lines.begin());
  if (lines.empty()) return std::nullopt;

  const auto width = [](const ListedLine& line) { return line.cells.size(); };
  const auto [shortest, longest] = std::ranges::minmax(lines, {}, width);
  const bool has_ids = std::ranges::all_of(
      lines, [](const ListedLine& line) { return is_neighbor_name(line.cells[0]); });
  NeighborLines found{.lists_ids =
                          has_ids && std::ranges::any_of(longest.cells.begin() + 1,
                                                         longest.cells.end(), is_neighbor_name)};
  if (width(shortest) == width(longest) && !found.lists_ids) return std::nullopt;

  LineOfId row_of;
  for (std::size_t row = 0; has_ids && row < lines.size(); ++row) {
    row_of.emplace(lines[row].cells[0], row);
    found.graph.annotations.ids.push_back(lines[row].cells[0]);
    found.graph.id_source = IdSource::Stated;
  }
  const std::size_t first = has_ids ? 1 : 0;
  require_memory(static_cast<double>(lines.size() * width(longest)) * sizeof(double), "this graph");
  Matrix lists(lines.size(), width(longest) - first);
  std::ranges::fill(lists.values, -1);
  for (std::size_t row = 0; row < lines.size(); ++row) {
    for (std::size_t at = first; at < width(lines[row]); ++at) {
      lists(row, at - first) = listed_number(lines[row], at, found.lists_ids ? &row_of : nullptr);
    }
  }
  found.graph.numbers = std::move(lists);
  return found;
}

}  // namespace truemap::io
