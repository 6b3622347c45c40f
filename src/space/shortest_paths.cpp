// Shortest paths by a label-correcting form of Dijkstra's algorithm, much like delta-stepping.

#include "space/shortest_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/machine.hpp"
#include "kernels/paths.hpp"
#include "space/components.hpp"

namespace truemap {
namespace {

using kernels::kSources;

/// The graph with its points renumbered breadth first, so that a search stays in the cache.
struct CompactGraph {
  CompactGraph(const NeighborGraph& graph, Run& run)
      : row_at(std::move(connected_components(graph, run).front())), place_of(graph.size()) {
    for (Index place = 0; place < size(); ++place) place_of[row_at[place]] = place;
    links.reserve(graph.targets.size());
    for (const Index row : row_at) {
      for (std::size_t at = graph.starts[row]; at < graph.starts[row + 1]; ++at) {
        links.push_back({static_cast<float>(graph.lengths[at]), place_of[graph.targets[at]]});
      }
      most_links = std::max(most_links, links.size() - starts.back());
      starts.push_back(links.size());
    }
  }

  std::size_t size() const { return row_at.size(); }
  std::span<const kernels::Link> from(Index place) const {
    return std::span(links).subspan(starts[place], starts[place + 1] - starts[place]);
  }

  std::vector<Index> row_at;
  std::vector<Index> place_of;
  std::vector<std::size_t> starts{0};
  std::vector<kernels::Link> links;
  std::size_t most_links = 0;
};

/// Dijkstra's algorithm, in rough order and from `kWidth` sources at once. A point is visited again
/// whenever one of its paths has shortened, which is seldom if the sources lie close together.
template <std::size_t kWidth>
class PathSearch {
 public:
  explicit PathSearch(const CompactGraph& graph)
      : graph_(graph),
        paths_(graph.size() * kWidth),
        queued_at_(graph.size(), kUnknown),
        gained_(graph.most_links),
        nearest_(graph.size()) {}

  /// Writes each source's paths to the row that `row_of(place)` points to.
  template <class RowOf>
  void run(std::span<const Index> sources, RowOf row_of) {
    std::fill_n(paths_.data(), graph_.size() * kWidth, kUnknown);
    for (std::size_t s = 0; s < sources.size(); ++s) {
      paths_[sources[s] * kWidth + s] = 0;
      enqueue({0, sources[s]});
    }
    while (!waiting_.empty()) {
      for (const Index place : take_nearest()) {
        queued_at_[place] = kUnknown;
        for (const kernels::Link& link : std::span(gained_).first(relax(place))) enqueue(link);
      }
    }
    const Chunks chunks{graph_.size(), 128};
    for (std::size_t chunk = 0; chunk < chunks.count(); ++chunk) {
      for (std::size_t s = 0; s < sources.size(); ++s) {
        float* out = row_of(sources[s]) + chunks.begin(chunk);
        for (const Index place : chunks.of(graph_.place_of, chunk)) {
          *out++ = paths_[place * kWidth + s];
        }
      }
    }
  }

 private:
  std::size_t relax(Index place) {
    if constexpr (kWidth == kSources) {
      return kernels::relax_links(paths_.data(), place, graph_.from(place), gained_.data());
    }
    const float own = paths_[place];
    std::size_t count = 0;
    for (const kernels::Link& link : graph_.from(place)) {
      const float offered = own + link.length;
      const float held = paths_[link.to];
      gained_[count] = {offered, link.to};
      count += offered < held ? 1 : 0;
      paths_[link.to] = std::min(offered, held);
    }
    return count;
  }

  void enqueue(const kernels::Link& end) {
    float& length = queued_at_[end.to];
    if (length == kUnknown) waiting_.push_back(end.to);
    length = std::min(length, end.length);
  }

  /// About a third of those that wait, and at least one. A heap would cost more than the visits
  /// that its exact order saves.
  std::span<const Index> take_nearest() {
    std::array<float, 9> sample{};
    for (std::size_t i = 0; i < sample.size(); ++i) {
      sample[i] = queued_at_[waiting_[i * waiting_.size() / sample.size()]];
    }
    std::ranges::nth_element(sample, sample.begin() + 2);
    std::size_t taken = 0;
    std::size_t left = 0;
    for (const Index place : waiting_) {
      const std::size_t is_near = queued_at_[place] <= sample[2] ? 1 : 0;
      nearest_[taken] = waiting_[left] = place;
      taken += is_near;
      left += 1 - is_near;
    }
    waiting_.resize(left);
    return std::span(nearest_).first(taken);
  }

  const CompactGraph& graph_;
  FloatBuffer paths_;
  std::vector<float> queued_at_;
  std::vector<kernels::Link> gained_;
  std::vector<Index> waiting_;
  std::vector<Index> nearest_;
};

/// All places, in an order in which each run of `kSources` lies close together.
std::vector<Index> order_in_batches(const CompactGraph& graph) {
  std::vector<Index> order;
  std::vector<bool> taken(graph.size());
  for (Index seed = 0; seed < graph.size(); ++seed) {
    if (taken[seed]) continue;
    taken[seed] = true;
    order.push_back(seed);
    for (std::size_t at = order.size() - 1; at < order.size(); ++at) {
      for (const kernels::Link& link : graph.from(order[at])) {
        if (taken[link.to] || order.size() % kSources == 0) continue;
        taken[link.to] = true;
        order.push_back(link.to);
      }
    }
  }
  return order;
}

/// A path summed from its two ends is rounded differently.
void symmetrize(FloatBuffer& matrix, std::size_t size, Run& run) {
  const Chunks bands{size, 32};
  run.parallel_for(bands.count(), [&](std::size_t band, std::size_t) {
    for (std::size_t above = 0; above < bands.end(band); ++above) {
      for (std::size_t row = std::max(above, bands.begin(band)); row < bands.end(band); ++row) {
        matrix[row * size + above] = matrix[above * size + row];
      }
    }
  });
}

FloatBuffer room_for_paths(std::size_t sources, std::size_t size) {
  require_memory(static_cast<double>(sources * size) * sizeof(float),
                 fmt::format("keeping the paths from {} points to {}", sources, size));
  return FloatBuffer(sources * size);
}

}  // namespace

FloatBuffer paths_from(const NeighborGraph& graph, std::span<const Index> sources, Run& run) {
  FloatBuffer paths = room_for_paths(sources.size(), graph.size());
  const CompactGraph compact(graph, run);
  PerWorker<PathSearch<1>> searches(run);
  run.parallel_stage("Finding paths", sources.size(), [&](std::size_t i, std::size_t worker) {
    searches.get(worker, compact).run({&compact.place_of[sources[i]], 1}, [&](Index) {
      return &paths[i * graph.size()];
    });
  });
  return paths;
}

FloatBuffer all_paths(const NeighborGraph& graph, Run& run) {
  FloatBuffer paths = room_for_paths(graph.size(), graph.size());
  const CompactGraph compact(graph, run);
  const std::vector<Index> order = order_in_batches(compact);
  const Chunks batches{graph.size(), kSources};
  PerWorker<PathSearch<kSources>> searches(run);
  run.parallel_stage("Finding paths", batches.count(), [&](std::size_t batch, std::size_t worker) {
    searches.get(worker, compact).run(batches.of(order, batch), [&](Index place) {
      return &paths[compact.row_at[place] * graph.size()];
    });
  });
  symmetrize(paths, graph.size(), run);
  return paths;
}

}  // namespace truemap
