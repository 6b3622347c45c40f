#include "space/neighbor_graph.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "space/components.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

constexpr std::size_t kPointsAtOnce = 4096;

std::span<const Neighbor> known_nearest(const NeighborLists& lists, std::size_t point,
                                        std::size_t k) {
  auto nearest = lists.of(point).first(k);
  while (!nearest.empty() && !nearest.back().known()) nearest = nearest.first(nearest.size() - 1);
  return nearest;
}

/// For each of the `k` places in each list, whether that neighbour does not list the point in turn.
std::vector<std::uint8_t> find_one_sided(const NeighborLists& lists, std::size_t size,
                                         std::size_t k, Run& run) {
  std::vector<std::uint8_t> one_sided(size * k);
  const Chunks chunks{size, kPointsAtOnce / k + 1};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t point = chunks.begin(chunk); point < chunks.end(chunk); ++point) {
      std::size_t place = point * k;
      for (const Neighbor& neighbor : known_nearest(lists, point, k)) {
        const auto theirs = known_nearest(lists, neighbor.row, k);
        one_sided[place++] = std::ranges::count(theirs, point, &Neighbor::row) == 0 ? 1 : 0;
      }
    }
  });
  return one_sided;
}

/// Sets the links from the lists and the graph's bridges.
void link(NeighborGraph& graph, const NeighborLists& lists, std::span<const std::uint8_t> one_sided,
          Run& run) {
  const std::size_t size = one_sided.size() / graph.k;
  const auto for_each_link = [&](auto visit) {
    for (const bool returning : {false, true}) {
      for (Index point = 0; point < size; ++point) {
        if (point % kPointsAtOnce == 0) run.poll();
        std::size_t place = point * graph.k;
        for (const Neighbor& neighbor : known_nearest(lists, point, graph.k)) {
          if (!returning) {
            visit(point, neighbor.row, neighbor.distance);
          } else if (one_sided[place++] != 0) {
            visit(neighbor.row, point, neighbor.distance);
          }
        }
      }
    }
    for (const Edge& bridge : graph.bridges) {
      visit(bridge.from, bridge.to, bridge.length);
      visit(bridge.to, bridge.from, bridge.length);
    }
  };
  graph.starts.assign(size + 1, 0);
  for_each_link([&](Index from, Index, double) { ++graph.starts[from + 1]; });
  std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
  graph.targets.resize(graph.starts.back());
  graph.lengths.resize(graph.starts.back());
  std::vector<std::size_t> next = graph.starts;
  for_each_link([&](Index from, Index to, double length) {
    graph.targets[next[from]] = to;
    graph.lengths[next[from]++] = length;
  });
}

}  // namespace

NeighborGraph neighbor_graph(const Distances& distances, const NeighborLists& lists, std::size_t k,
                             Run& run) {
  NeighborGraph graph{.k = std::min(k, lists.k)};
  run.begin("Linking neighbours");
  const auto one_sided = find_one_sided(lists, distances.size(), graph.k, run);
  link(graph, lists, one_sided, run);
  const Components components = connected_components(graph, run);
  if (components.size() > 1) {
    graph.bridges = find_bridges(distances, graph, components, run);
    graph.notes.push_back(describe_components(components, graph.k));
    link(graph, lists, one_sided, run);
  }
  return graph;
}

NeighborGraph neighbor_graph(const Space& space, std::size_t k, Run& run) {
  k = std::min(k, space.distances().size() - 1);
  return neighbor_graph(space.distances(), *space.nearby(k, run), k, run);
}

}  // namespace truemap
