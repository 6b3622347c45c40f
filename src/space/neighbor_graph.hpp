#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/run.hpp"
#include "space/nearest.hpp"

namespace truemap {

class Space;

struct Edge {
  Index from = 0;
  Index to = 0;
  double length = 0;
};

/// Links each point to its k nearest, and them to it. The graph is always in one piece.
struct NeighborGraph {
  /// Point i's links are those from `starts[i]` to below `starts[i + 1]`. Its own nearest come
  /// first, nearest first. No link comes twice, and none leads back to its own point.
  std::vector<std::size_t> starts;
  std::vector<Index> targets;
  /// In the unit of the `Distances`, and 0 between duplicates.
  std::vector<double> lengths;

  /// As asked for, but below the number of points.
  std::size_t k = 0;
  /// The links that were added to join the pieces, once each.
  std::vector<Edge> bridges;
  /// If there are bridges, a sentence that gives the pieces' sizes.
  std::vector<std::string> notes;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Index> neighbors(std::size_t point) const {
    return std::span(targets).subspan(starts[point], starts[point + 1] - starts[point]);
  }
  /// The first `k` of those.
  std::span<const Index> nearest(std::size_t point) const {
    const auto all = neighbors(point);
    return all.first(std::min(k, all.size()));
  }
  std::span<const double> lengths_from(std::size_t point) const {
    return std::span(lengths).subspan(starts[point], starts[point + 1] - starts[point]);
  }
};

/// From the first `k` of each list. Throws `InputError` if the pieces cannot be joined.
NeighborGraph neighbor_graph(const Distances& distances, const NeighborLists& lists, std::size_t k,
                             Run& run);

NeighborGraph neighbor_graph(const Space& space, std::size_t k, Run& run);

}  // namespace truemap
