#include "data/graph_order.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

#include "base/statistics.hpp"
#include "space/given_links.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// The row of the data that each number in the graph stands for.
class NumberReading {
 public:
  /// Numbers from 0 to below `others` that are not among `numbers` are rows that the data lacks.
  template <class Number>
  NumberReading(const std::vector<Number>& numbers, std::size_t others) : others_(others) {
    for (Index row = 0; row < numbers.size(); ++row) row_of_.emplace(numbers[row], row);
  }

  /// Nothing if the graph has a number that means nothing in this reading.
  std::optional<SparseMatrix> apply(const GivenLinks& links, std::span<const Index> rows) const {
    SparseMatrix graph{.rows = rows.size(), .cols = rows.size()};
    for (const Index row : rows) {
      for (const double number : links.numbers_in(row)) {
        if (const auto found = row_of_.find(number); found != row_of_.end()) {
          graph.columns.push_back(static_cast<std::int32_t>(found->second));
        } else if (!is_row_number(number, others_)) {
          return std::nullopt;
        }
      }
      const auto begin = graph.columns.begin() + graph.row_starts.back();
      std::sort(begin, graph.columns.end());
      graph.columns.erase(std::unique(begin, graph.columns.end()), graph.columns.end());
      graph.row_starts.push_back(std::ssize(graph.columns));
    }
    graph.values.assign(graph.columns.size(), 1);
    return graph;
  }

 private:
  std::unordered_map<double, Index> row_of_;
  std::size_t others_;
};

double mean_link(const SparseMatrix& graph, std::size_t row, const Data& data) {
  double sum = 0;
  double count = 0;
  for_each_cell(graph.view(), row, [&](std::size_t other, double) {
    const double distance = data.distance(row, other);
    if (other == row || std::isnan(distance)) return;
    sum += distance;
    count += 1;
  });
  return sum / count;
}

/// By a sign test over the rows, at three standard deviations.
bool is_plainly_shorter(const SparseMatrix& graph, const SparseMatrix& rival, const Data& data) {
  constexpr std::size_t kMostRows = 2000;
  const std::size_t judged = std::min(kMostRows, data.size());
  double shorter = 0;
  double longer = 0;
  for (std::size_t i = 0; i < judged; ++i) {
    const std::size_t row = i * data.size() / judged;
    const double gain = mean_link(rival, row, data) - mean_link(graph, row, data);
    shorter += gain > 0 ? 1 : 0;
    longer += gain < 0 ? 1 : 0;
  }
  return shorter - longer > 3 * std::sqrt(shorter + longer);
}

std::vector<NumberReading> readings_of(const GivenLinks& links, const GraphOrder& order,
                                       std::size_t graph_rows) {
  if (!order.columns.empty()) return {{order.columns, graph_rows}};
  std::vector<NumberReading> readings{{order.rows, graph_rows}};
  if (links.is_matrix()) return readings;
  readings.emplace_back(index_range(0, order.rows.size()), 0);
  if (!order.ids.empty()) readings.emplace_back(order.ids, 0);
  return readings;
}

}  // namespace

SparseMatrix graph_in_order(const DataView& graph, const GraphOrder& order, const DataView& rows,
                            const DataOptions& options, const RunOptions& run) {
  const GivenLinks links(graph);
  const std::size_t size = row_count(graph);
  if (order.rows.size() != row_count(rows) ||
      std::ranges::any_of(order.rows, [&](Index row) { return row >= size; })) {
    throw InputError("the neighbour graph lacks some of the data's rows");
  }
  std::vector<SparseMatrix> graphs;
  for (const NumberReading& reading : readings_of(links, order, size)) {
    std::optional<SparseMatrix> found = reading.apply(links, order.rows);
    if (!found || std::ranges::any_of(graphs, [&](const SparseMatrix& known) {
          return known.columns == found->columns && known.row_starts == found->row_starts;
        })) {
      continue;
    }
    graphs.push_back(std::move(*found));
  }
  // The first reading fails only on what is no row number, which this names.
  for (std::size_t row = 0; graphs.empty() && row < size; ++row) links.others_linked_from(row);
  if (graphs.size() == 1) return std::move(graphs[0]);

  DataOptions straight = options;
  straight.geodesic.reset();
  straight.neighbor_graph.reset();
  const Data data(rows, straight, run);
  for (SparseMatrix& candidate : graphs) {
    if (std::ranges::all_of(graphs, [&](const SparseMatrix& rival) {
          return &rival == &candidate || is_plainly_shorter(candidate, rival, data);
        })) {
      return std::move(candidate);
    }
  }
  throw InputError(
      "the neighbour graph's numbers may count its own rows, count the data's or be ids, and the "
      "distances do not tell which; give it without ids, in the data's order and counted from 0");
}

}  // namespace truemap
