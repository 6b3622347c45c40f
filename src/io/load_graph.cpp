#include "io/load_graph.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/statistics.hpp"
#include "data/graph_order.hpp"
#include "io/cells.hpp"
#include "io/join.hpp"
#include "io/neighbor_lines.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

NeighborLines read_graph(const std::string& source, const DataSet& data,
                         const InputOptions& options, const RunOptions& run,
                         const Readers& readers) {
  const std::size_t rows = data.rows() + data.dropped_rows.size();
  const auto read_lines = [&] {
    Run running(run);
    const Source file = locate(source);
    return about(file, [&] { return read_neighbor_lines(file, rows, options, running); });
  };
  NeighborLines table;
  try {
    table.graph =
        load_data(source, {.missing = Missing::Keep, .encoding = options.encoding}, run, readers);
  } catch (const InputError&) {
    auto lines = read_lines();
    if (!lines) throw;
    return std::move(*lines);
  }
  // A short first line passes for a title or a header.
  auto lines = table.graph.rows() < data.rows() ? read_lines() : std::nullopt;
  return lines && lines->graph.rows() >= data.rows() ? std::move(*lines) : std::move(table);
}

/// The column that is named as each of these rows is, if the graph is an adjacency matrix with
/// names.
std::vector<Index> columns_named_as(std::span<const Index> rows, const DataSet& graph) {
  const std::vector<std::string>& names = graph.options.column_names;
  if (names.size() != graph.annotations.ids.size()) return {};
  std::unordered_map<std::string_view, Index> column_of;
  for (Index column = 0; column < names.size(); ++column) column_of.emplace(names[column], column);
  std::vector<Index> columns;
  for (std::size_t i = 0; i < rows.size() && !names.empty(); ++i) {
    const auto found = column_of.find(graph.annotations.ids[rows[i]]);
    if (found == column_of.end()) return {};
    columns.push_back(found->second);
  }
  return columns;
}

std::vector<double> whole_ids(const DataSet& data) {
  std::vector<double> numbers;
  for (const std::string& id : data.annotations.ids) {
    numbers.push_back(number_in(id));
    if (numbers.back() != std::floor(numbers.back())) return {};
  }
  return numbers;
}

std::vector<Index> graph_rows_of(const Join& join, const DataSet& graph, const DataSet& data) {
  if (!join.absent_ids.empty()) {
    fail("the graph lacks {} of the data ({})", counted(join.absent_ids.size(), "id"),
         listed(join.absent_ids));
  }
  if (join.is_by_id) return {join.rows.begin(), join.rows.end()};
  std::vector<Index> rows = index_range(0, graph.rows());
  if (graph.rows() == data.rows() + data.dropped_rows.size()) {
    std::erase_if(rows,
                  [&](Index row) { return std::ranges::binary_search(data.dropped_rows, row); });
  }
  if (rows.size() == data.rows()) return rows;
  fail("the graph has {}, but {} has {}; each needs a line, which may be -1 for no neighbours",
       counted(graph.rows(), "row"), data.name, data.rows());
}

}  // namespace

LoadedGraph load_graph(const std::string& source, const DataSet& data, const InputOptions& options,
                       const RunOptions& run, const Readers& readers) {
  NeighborLines read = read_graph(source, data, options, run, readers);
  DataSet& graph = read.graph;
  if (graph.id_source == IdSource::None && graph.options.column_names.size() == graph.rows() &&
      std::ranges::count(graph.options.column_names, data.annotations.id_of(0)) > 0) {
    // An adjacency matrix that names only its columns has its rows in their order.
    graph.annotations.ids = graph.options.column_names;
    graph.id_source = IdSource::Guessed;
  }
  const Source file = locate(source);
  return about(file, [&] {
    const Join join = join_rows(side_of(data), side_of(graph), options);
    GraphOrder order{graph_rows_of(join, graph, data)};
    order.columns = read.lists_ids ? order.rows : columns_named_as(order.rows, graph);
    if (join.is_by_id) order.ids = whole_ids(data);
    const bool is_in_order = order.rows.size() == graph.rows() &&
                             std::ranges::is_sorted(order.rows) &&
                             std::ranges::is_sorted(order.columns) && order.ids.empty();
    LoadedGraph loaded{is_in_order
                           ? std::move(graph.numbers)
                           : graph_in_order(graph.view(), order, data.view(), data.options, run)};
    for (const std::string& note : join.notes) loaded.notes.push_back(file.name + ": " + note);
    return loaded;
  });
}

}  // namespace truemap::io
