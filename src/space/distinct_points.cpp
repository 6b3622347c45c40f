#include "space/distinct_points.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "space/space.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

/// Null if there is nothing to leave out.
std::unique_ptr<Distances> without_twins(const Distances& all, std::vector<Index>& point_of,
                                         Run& run) {
  point_of = find_first_twins(all, run);
  const std::vector<Index> rows = number_distinct(point_of);
  if (rows.size() == point_of.size() || rows.size() == 1) {
    point_of = index_range(0, point_of.size());
    return nullptr;
  }
  return std::make_unique<Subset>(all, rows);
}

/// The user's links between rows, as links between their distinct points.
NeighborLists given_among_distinct(const Space& space, std::span<const Index> point_of,
                                   std::size_t points, std::size_t k, Run& run) {
  const auto given = space.nearby(k, run);
  NeighborLists lists(points, k);
  for (std::size_t row = 0; row < point_of.size(); ++row) {
    if (row % 1024 == 0) run.poll();
    const auto list = std::span(lists.entries).subspan(point_of[row] * k, k);
    for (const Neighbor& link : given->of(row)) {
      const Neighbor next{link.distance, point_of[link.row]};
      const auto is_next = [&](const Neighbor& held) {
        return held.known() && held.row == next.row;
      };
      if (!link.known() || next.row == point_of[row] || next > list.back() ||
          std::ranges::any_of(list, is_next)) {
        continue;
      }
      list.back() = next;
      std::ranges::sort(list);
    }
  }
  return lists;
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
  const Space& whole = space.straight();
  if (whole.has_given_neighbors()) {
    graph_ = neighbor_graph(
        distances_, given_among_distinct(whole, point_of_, distances_.size(), k, run), k, run);
  } else {
    // As many as any method asks for by default, so that one search serves them all.
    const std::size_t listed =
        std::min(std::max<std::size_t>(k, kDefaultNeighbors), distances_.size() - 1);
    graph_ = neighbor_graph(
        distances_, *whole.found_among_distinct().searched(distances_, listed, run), k, run);
  }
  if (!graph_.notes.empty()) graph_.notes.back() += " Duplicates count once.";
}

std::string DistinctPoints::describe_links() const {
  return graph_.k == 1 ? "each point's nearest neighbour"
                       : fmt::format("each point's {} nearest neighbours", graph_.k);
}

}  // namespace truemap
