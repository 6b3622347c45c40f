#include "space/given_links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "truemap/error.hpp"

namespace truemap {
namespace {

bool stands_for_no_row(double number) { return number == -1 || std::isnan(number); }

bool holds_only_flags(const DataView& graph) {
  bool only = column_count(graph) > 1;
  for (std::size_t row = 0; only && row < row_count(graph); ++row) {
    for_each_cell(graph, row, [&](std::size_t, double value) {
      only = only && (value == 0 || value == 1 || std::isnan(value));
    });
  }
  return only;
}

/// A square table is also what lists of all rows make. But a list holds whole numbers, and names no
/// other row twice, as an adjacency matrix would with its many zeros.
bool holds_weights(const DataView& graph) {
  const std::size_t size = row_count(graph);
  std::vector<std::size_t> seen_in(size, size);
  std::size_t repeating = 0;
  for (std::size_t row = 0; row < size; ++row) {
    bool is_whole = true;
    bool repeats = false;
    for_each_cell(graph, row, [&](std::size_t, double value) {
      if (stands_for_no_row(value) || value == static_cast<double>(row)) return;
      is_whole = is_whole && std::isfinite(value) && value == std::floor(value);
      if (!is_row_number(value, size)) return;
      repeats = std::exchange(seen_in[static_cast<std::size_t>(value)], row) == row || repeats;
    });
    if (!is_whole) return true;
    repeating += repeats ? 1 : 0;
  }
  return 2 * repeating > size;
}

bool is_adjacency_matrix(const DataView& graph) {
  require_well_formed(graph);
  const bool is_square = row_count(graph) == column_count(graph);
  if (!is_sparse(graph) && !holds_only_flags(graph)) return is_square && holds_weights(graph);
  if (is_square) return true;
  throw InputError(fmt::format(
      "the neighbour graph is {} by {}, but {} must be square, with a column for each row",
      row_count(graph), column_count(graph), is_sparse(graph) ? "a sparse one" : "one of 0 and 1"));
}

}  // namespace

GivenLinks::GivenLinks(const DataView& graph)
    : graph_(graph), is_matrix_(is_adjacency_matrix(graph)) {}

std::vector<double> GivenLinks::numbers_in(std::size_t row) const {
  std::vector<double> numbers;
  for_each_cell(graph_, row, [&](std::size_t column, double value) {
    if (!is_matrix_) {
      if (!stands_for_no_row(value)) numbers.push_back(value);
    } else if (is_sparse(graph_) || (value != 0 && std::isfinite(value))) {
      numbers.push_back(static_cast<double>(column));
    }
  });
  return numbers;
}

std::vector<Index> GivenLinks::others_linked_from(std::size_t row) const {
  std::vector<Index> linked;
  for (const double number : numbers_in(row)) {
    if (!is_row_number(number, row_count(graph_))) {
      throw InputError(fmt::format(
          "the neighbour graph lists {}, but it must hold row numbers from 0 to {}, or -1 for none",
          number, row_count(graph_) - 1));
    }
    linked.push_back(static_cast<Index>(number));
  }
  std::ranges::sort(linked);
  linked.erase(std::unique(linked.begin(), linked.end()), linked.end());
  std::erase(linked, row);
  return linked;
}

}  // namespace truemap
