#include "patches/walk.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <queue>

namespace truemap::patches {
namespace {

constexpr std::size_t kPointsAtOnce = 2048;
constexpr float kWeightOfStaying = 0.5;
// Keeps the links between pieces in the order of their lengths, though no walk feels them.
constexpr double kLeastShare = 1e-3;

void weigh_links(const NeighborGraph& graph, Index point, std::span<const double> reaches,
                 std::vector<std::uint8_t>& is_near, Walk& walk) {
  const auto mark = [&](std::uint8_t value) {
    is_near[point] = value;
    for (const Index other : graph.nearest(point)) is_near[other] = value;
  };
  mark(1);
  Link* link = &walk.links[walk.starts[point]];
  *link++ = {point, kWeightOfStaying};
  walk.degrees[point] = kWeightOfStaying;
  for (std::size_t i = graph.starts[point]; i < graph.starts[point + 1]; ++i) {
    const Index other = graph.targets[i];
    int common = is_near[other];
    for (const Index theirs : graph.nearest(other)) common += is_near[theirs];
    const double share = std::max(kLeastShare, common / static_cast<double>(graph.k + 1));
    const double length = graph.lengths[i];
    const double gaussian =
        length > 0 ? std::exp(-length * length / (reaches[point] * reaches[other])) : 1;
    *link = {other, static_cast<float>(gaussian * share * share)};
    walk.degrees[point] += link++->weight;
  }
  mark(0);
}

}  // namespace

Walk walk_on(const NeighborGraph& graph, Run& run) {
  const std::size_t size = graph.size();
  Walk walk{.links = std::vector<Link>(graph.targets.size() + size),
            .degrees = std::vector<double>(size)};
  std::vector<double> reaches(size);
  for (std::size_t point = 0; point < size; ++point) {
    walk.starts.push_back(graph.starts[point + 1] + point + 1);
    reaches[point] = graph.lengths_from(point)[graph.nearest(point).size() - 1];
  }
  PerWorker<std::vector<std::uint8_t>> marks(run);
  const Chunks chunks{size, kPointsAtOnce / graph.k + 1};
  run.parallel_stage("Weighing links", chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    for (auto point = static_cast<Index>(chunks.begin(chunk)); point < chunks.end(chunk); ++point) {
      weigh_links(graph, point, reaches, marks.get(worker, size), walk);
    }
  });
  return walk;
}

Walk walk_between(const Walk& walk, std::span<const std::vector<Index>> cells, Run& run) {
  std::vector<Index> cell_of(walk.size());
  for (Index cell = 0; cell < cells.size(); ++cell) {
    for (const Index point : cells[cell]) cell_of[point] = cell;
  }
  Walk coarse;
  // Where the link to each cell was last put, counted from 1.
  std::vector<std::size_t> places(cells.size());
  for (const std::vector<Index>& cell : cells) {
    run.poll();
    const Index own = cell_of[cell.front()];
    coarse.links.push_back({own, kWeightOfStaying});
    double degree = kWeightOfStaying;
    for (const Index point : cell) {
      for (const Link& link : walk.from(point)) {
        if (cell_of[link.to] == own) continue;
        degree += link.weight;
        std::size_t& place = places[cell_of[link.to]];
        if (place <= coarse.starts.back()) {
          coarse.links.push_back({cell_of[link.to], 0});
          place = coarse.links.size();
        }
        coarse.links[place - 1].weight += link.weight;
      }
    }
    coarse.starts.push_back(coarse.links.size());
    coarse.degrees.push_back(degree);
  }
  return coarse;
}

std::vector<std::vector<Index>> cells_around(const NeighborGraph& graph,
                                             std::span<const Index> centers, Run& run) {
  struct Reached {
    float length = std::numeric_limits<float>::infinity();
    Index cell = 0;
    bool queued = false;
  };
  std::vector<Reached> reached(graph.size());
  // Paths are a few links long, so Bellman-Ford's plain queue beats Dijkstra's heap.
  std::queue<Index> queue;
  for (Index cell = 0; cell < centers.size(); ++cell) {
    reached[centers[cell]] = {0, cell, true};
    queue.push(centers[cell]);
  }
  for (std::size_t step = 0; !queue.empty(); ++step, queue.pop()) {
    if (step % kPointsAtOnce == 0) run.poll();
    const Index point = queue.front();
    reached[point].queued = false;
    for (std::size_t i = graph.starts[point]; i < graph.starts[point + 1]; ++i) {
      Reached& other = reached[graph.targets[i]];
      const float length = reached[point].length + static_cast<float>(graph.lengths[i]);
      if (length >= other.length) continue;
      if (!other.queued) queue.push(graph.targets[i]);
      other = {length, reached[point].cell, true};
    }
  }
  std::vector<std::vector<Index>> cells(centers.size());
  for (Index point = 0; point < graph.size(); ++point) cells[reached[point].cell].push_back(point);
  return cells;
}

}  // namespace truemap::patches
