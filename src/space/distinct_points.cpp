#include "space/distinct_points.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "space/space.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

/// Null if there is nothing to leave out.
std::unique_ptr<Distances> without_twins(const Distances& all, std::vector<Index>& point_of,
                                         Run& run) {
  point_of = find_first_twins(all, run);
  std::vector<Index> rows;
  for (Index row = 0; row < point_of.size(); ++row) {
    const bool is_first = point_of[row] == row;
    point_of[row] = is_first ? static_cast<Index>(rows.size()) : point_of[point_of[row]];
    if (is_first) rows.push_back(row);
  }
  if (rows.size() == point_of.size() || rows.size() == 1) {
    point_of = index_range(0, point_of.size());
    return nullptr;
  }
  return std::make_unique<Subset>(all, rows);
}

}  // namespace

DistinctPoints::DistinctPoints(const Space& space, int neighbors, Run& run)
    : subset_(without_twins(space.straight().distances(), point_of_, run)),
      distances_(subset_ ? *subset_ : space.straight().distances()) {
  const std::size_t k = std::min(static_cast<std::size_t>(neighbors), distances_.size() - 1);
  if (!subset_) {
    graph_ = neighbor_graph(space.straight(), k, run);
    return;
  }
  graph_ = neighbor_graph(distances_, find_nearby(distances_, k, run), k, run);
  if (!graph_.notes.empty()) graph_.notes.back() += " Duplicates count once.";
}

std::string DistinctPoints::describe_links() const {
  return graph_.k == 1 ? "each point's nearest neighbour"
                       : fmt::format("each point's {} nearest neighbours", graph_.k);
}

}  // namespace truemap
