// The Laplacian eigenmap of Belkin and Niyogi, also known as spectral embedding.

#include <fmt/format.h>

#include <algorithm>

#include "manifold/manifold.hpp"
#include "manifold/methods.hpp"
#include "manifold/random_walk.hpp"

namespace truemap {
namespace {

/// 1 for a link whose ends are among each other's nearest, and ½ for any other.
std::vector<double> weigh_mutual_links(const NeighborGraph& graph, Run& run) {
  const auto lists = [&](Index point, Index other) {
    return std::ranges::count(graph.nearest(point), other) > 0;
  };
  std::vector<double> weights(graph.targets.size());
  const Chunks chunks{graph.size(), 65536 / (graph.k * graph.k) + 1};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (auto point = static_cast<Index>(chunks.begin(chunk)); point < chunks.end(chunk); ++point) {
      for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
        const Index other = graph.targets[at];
        weights[at] = lists(point, other) && lists(other, point) ? 1 : 0.5;
      }
    }
  });
  return weights;
}

}  // namespace

MapResult map_by_laplacian_eigenmap(const Space& space, const MapOptions& options, Run& run) {
  // The weights ignore lengths, so a graph that links nearly all pairs would say nothing.
  const auto usual =
      std::clamp<std::size_t>(space.distances().size() / 3, 1, kDefaultGraphNeighbors);
  const Manifold manifold(space, options.neighbors.value_or(static_cast<int>(usual)), run);
  const NeighborGraph& graph = manifold.graph();
  Eigenpairs modes =
      walk_modes(graph, weigh_mutual_links(graph, run), std::vector(graph.size(), 0.0),
                 static_cast<std::size_t>(options.dimensions), run);
  modes.values.resize(std::min<std::size_t>(modes.values.size(), 5));
  for (double& value : modes.values) value = 1 - value;
  MapResult result = manifold.result(
      modes.vectors, options.dimensions,
      fmt::format("The Laplacian of the links to {} has the least eigenvalues {:.6g}.",
                  manifold.describe_links(), fmt::join(modes.values, ", ")));
  if (graph.size() > 2 && graph.k + 1 == graph.size()) {
    result.notes.emplace_back(
        "Every point is linked to all others alike, so the map is arbitrary. Use fewer "
        "neighbours.");
  }
  return result;
}

}  // namespace truemap
