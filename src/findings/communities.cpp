#include "findings/communities.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "findings/partition.hpp"

// Louvain's method (Blondel, Guillaume, Lambiotte and Lefebvre, 2008), on the links within islands.
namespace truemap {
namespace {

/// Each link is listed at both of its ends.
struct LinkGraph {
  struct Arc {
    Index to;
    Index links;
  };

  std::vector<std::size_t> starts{0};
  std::vector<Arc> arcs;
  /// How many ends of links each node has, with those within it.
  std::vector<double> degrees;

  std::size_t size() const { return degrees.size(); }
  std::span<const Arc> of(std::size_t node) const {
    return std::span(arcs).subspan(starts[node], starts[node + 1] - starts[node]);
  }
};

LinkGraph links_within(const NeighborLinks& links, std::span<const int> island_of, Run& run) {
  LinkGraph graph;
  graph.arcs.reserve(2 * NeighborLinks::kEach * links.size());
  for (Index point = 0; point < links.size(); ++point) {
    if (point % 4096 == 0) run.poll();
    for (const Index other : links.around(point)) {
      if (island_of[point] == island_of[other]) graph.arcs.push_back({other, 1});
    }
    graph.degrees.push_back(static_cast<double>(graph.arcs.size() - graph.starts.back()));
    graph.starts.push_back(graph.arcs.size());
  }
  return graph;
}

/// Counts links by the community that they lead to.
class LinkTally {
 public:
  explicit LinkTally(std::size_t communities) : links_(large_vector<Index>(communities)) {}

  void add(std::span<const LinkGraph::Arc> arcs, std::span<const int> community_of) {
    for (const auto& arc : arcs) {
      const auto community = static_cast<Index>(community_of[arc.to]);
      if (links_[community] == 0) reached_.push_back(community);
      links_[community] += arc.links;
    }
  }
  std::span<const Index> reached() const { return reached_; }
  Index links_to(Index community) const { return links_[community]; }
  void fetch(Index community) const { hwy::Prefetch(&links_[community]); }
  void clear() {
    for (const Index community : reached_) links_[community] = 0;
    reached_.clear();
  }

 private:
  std::vector<Index> links_;
  std::vector<Index> reached_;
};

/// Moves each node to the neighbouring community that raises the modularity most.
std::vector<int> gather_nodes(const LinkGraph& graph, Run& run) {
  constexpr int kMostPasses = 8;
  constexpr std::size_t kNodesPerLastMove = 50;
  const double all = std::accumulate(graph.degrees.begin(), graph.degrees.end(), 1.0);
  std::vector<int> community_of = large_vector<int>(graph.size());
  std::iota(community_of.begin(), community_of.end(), 0);
  std::vector<double> degrees = large_vector<double>(graph.size());
  std::ranges::copy(graph.degrees, degrees.begin());
  LinkTally tally(graph.size());
  const auto move = [&](std::size_t node) {
    const auto home = static_cast<Index>(community_of[node]);
    tally.add(graph.of(node), community_of);
    degrees[home] -= graph.degrees[node];
    const double share = graph.degrees[node] / all;
    Index best = home;
    double most = tally.links_to(home) - degrees[home] * share;
    for (const Index community : tally.reached()) {
      const double gain = tally.links_to(community) - degrees[community] * share;
      if (gain <= most) continue;
      most = gain;
      best = community;
    }
    tally.clear();
    degrees[best] += graph.degrees[node];
    community_of[node] = static_cast<int>(best);
    return best != home;
  };
  // Links lead all over the memory, so what the next nodes will read is fetched meanwhile.
  const auto fetch_after = [&](std::size_t node) {
    if (node + 2 >= graph.size()) return;
    for (const auto& arc : graph.of(node + 2)) hwy::Prefetch(&community_of[arc.to]);
    for (const auto& arc : graph.of(node + 1)) {
      tally.fetch(static_cast<Index>(community_of[arc.to]));
      hwy::Prefetch(&degrees[community_of[arc.to]]);
    }
  };
  for (int pass = 0; pass < kMostPasses; ++pass) {
    std::size_t moved = 0;
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (node % 4096 == 0) run.poll();
      fetch_after(node);
      moved += move(node) ? 1 : 0;
    }
    if (moved <= graph.size() / kNodesPerLastMove) break;
  }
  return community_of;
}

LinkGraph contracted(const LinkGraph& graph, std::span<const int> community_of, Run& run) {
  const RowSets members = rows_by_set(community_of);
  LinkGraph coarse;
  LinkTally tally(members.size());
  for (const auto& nodes : members) {
    run.poll();
    double degree = 0;
    for (const Index node : nodes) {
      tally.add(graph.of(node), community_of);
      degree += graph.degrees[node];
    }
    for (const Index other : tally.reached()) {
      if (other != coarse.size()) coarse.arcs.push_back({other, tally.links_to(other)});
    }
    tally.clear();
    coarse.starts.push_back(coarse.arcs.size());
    coarse.degrees.push_back(degree);
  }
  return coarse;
}

std::vector<int> modular_communities(LinkGraph graph, Run& run) {
  std::vector<int> community_of(graph.size());
  std::iota(community_of.begin(), community_of.end(), 0);
  while (true) {
    std::vector<int> gathered = gather_nodes(graph, run);
    if (std::cmp_equal(number_by_size(gathered), graph.size())) return community_of;
    for (int& community : community_of) community = gathered[community];
    graph = contracted(graph, gathered, run);
  }
}

/// Whether most links of `points`, which rise, stay among them.
bool keeps_to_itself(const NeighborLinks& links, std::span<const Index> points) {
  std::size_t kept = 0;
  for (const Index point : points) {
    kept += std::ranges::count_if(
        links.of(point), [&](Index other) { return std::ranges::binary_search(points, other); });
  }
  return 4 * kept >= 3 * points.size() * std::min(NeighborLinks::kEach, points.size() - 1);
}

/// Modularity overlooks a small group in a large graph. So a label's points within a community
/// become one of their own, if they keep to themselves.
void split_by_labels(const NeighborLinks& links, std::span<const int> labels,
                     std::span<int> community_of) {
  const RowSets members = rows_by_set(community_of);
  auto next = static_cast<int>(members.size());
  for (const auto& points : members) {
    std::map<int, std::vector<Index>> by_label;
    for (const Index point : points) by_label[labels[point]].push_back(point);
    for (const auto& [label, own] : by_label) {
      if (label < 0 || own.size() < kSmallestSet || 2 * own.size() > points.size()) continue;
      if (!keeps_to_itself(links, own)) continue;
      for (const Index point : own) community_of[point] = next;
      ++next;
    }
  }
}

/// A point that was left out of the tests would leave a hole in the data.
void adopt_loose_points(const NeighborLinks& links, std::span<int> community_of) {
  constexpr int kMostRounds = 16;
  std::vector<Index> loose = index_range(0, links.size());
  for (int round = 0; round < kMostRounds; ++round) {
    std::erase_if(loose,
                  [&](Index row) { return community_of[row] >= 0 || !links.takes_part(row); });
    std::vector<int> chosen;
    for (const Index point : loose) {
      std::vector<int> votes;
      for (const Index other : links.of(point)) votes.push_back(community_of[other]);
      chosen.push_back(most_frequent(std::move(votes)));
    }
    for (std::size_t i = 0; i < loose.size(); ++i) community_of[loose[i]] = chosen[i];
  }
}

}  // namespace

std::vector<int> find_communities(const NeighborLinks& links, std::span<const int> island_of,
                                  std::span<const int> labels, Run& run) {
  std::vector<int> community_of = modular_communities(links_within(links, island_of, run), run);
  if (!labels.empty()) split_by_labels(links, labels, community_of);
  number_by_size(community_of, kSmallestSet);
  adopt_loose_points(links, community_of);
  return community_of;
}

}  // namespace truemap
