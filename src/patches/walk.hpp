#pragma once

#include <span>
#include <vector>

#include "space/neighbor_graph.hpp"

namespace truemap::patches {

struct Link {
  Index to = 0;
  float weight = 0;
};

/// A random walk on a graph in one piece. Weights are symmetric, and a point may link to itself.
struct Walk {
  std::vector<std::size_t> starts{0};
  std::vector<Link> links;
  /// The sum of each point's weights.
  std::vector<double> degrees;

  std::size_t size() const { return degrees.size(); }
  std::span<const Link> from(std::size_t point) const {
    return std::span(links).subspan(starts[point], starts[point + 1] - starts[point]);
  }
};

/// Weighs each link by a Gaussian of its length times the squared share of neighbours that its ends
/// have in common. A short cut between layers is long and shares few, so the walk seldom takes it.
Walk walk_on(const NeighborGraph& graph, Run& run);

/// The walk between cells, with the sum of the weights between their points on each link.
Walk walk_between(const Walk& walk, std::span<const std::vector<Index>> cells, Run& run);

/// For each of `centers`, the points that are nearest to it along the graph, itself among them.
std::vector<std::vector<Index>> cells_around(const NeighborGraph& graph,
                                             std::span<const Index> centers, Run& run);

}  // namespace truemap::patches
