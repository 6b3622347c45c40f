#include "findings/clusters.hpp"

#include <algorithm>
#include <utility>

#include "findings/communities.hpp"
#include "findings/hidden_gaps.hpp"
#include "findings/island_gaps.hpp"
#include "findings/map_islands.hpp"
#include "findings/merging.hpp"

namespace truemap {
namespace {

/// For each of `sets`, the value that most of its rows have.
std::vector<int> prevailing(const RowSets& sets, std::span<const int> values) {
  std::vector<int> found;
  for (const auto& rows : sets) found.push_back(prevailing_in(rows, values));
  return found;
}

/// A map puts some points with the wrong neighbours. Each goes to the set on whose side of a real
/// gap it lies, and to the best linked of several.
std::vector<int> sorted_across_gaps(const NeighborLinks& links, const Merger& merger) {
  const std::vector<int> before = merger.set_of();
  std::vector<int> after = before;
  const auto links_to = [&](Index point, int set) {
    return std::ranges::count(links.of(point), set, [&](Index other) { return before[other]; });
  };
  for (const auto& [pair, gap] : merger.real_gaps()) {
    for (const Index point : gap->astray) {
      const int other = static_cast<int>(pair.first + pair.second) - before[point];
      if (after[point] == before[point] || links_to(point, other) > links_to(point, after[point]))
        after[point] = other;
    }
  }
  return after;
}

/// Gives a cluster to the rows that took no part, and takes it from the strays.
void complete_clusters(const NeighborLinks& links, Clustering& found) {
  std::vector<int>& cluster_of = found.cluster_of;
  for (Index row = 0; row < links.size(); ++row) cluster_of[row] = cluster_of[links.point_of(row)];
  const RowSets islands = rows_by_set(found.island_of);
  const std::vector<int> usual = prevailing(islands, cluster_of);
  const int largest = std::max(0, most_frequent(cluster_of));
  for (Index row = 0; row < links.size(); ++row) {
    const int island = found.island_of[row];
    if (island < 0) {
      cluster_of[row] = -1;
    } else if (cluster_of[row] < 0) {
      cluster_of[row] = usual[island] < 0 ? largest : usual[island];
    }
  }
  found.clusters = number_by_size(cluster_of);
  const std::vector<int> main = prevailing(islands, cluster_of);
  for (std::size_t island = 0; island < islands.size(); ++island) {
    found.islands[island].cluster = main[island];
  }
}

/// The merger's real gaps, by the numbers that the clusters have in the end.
ClusterGaps gaps_between_clusters(const Merger& merger, std::span<const int> cluster_of) {
  const std::vector<int> cluster = prevailing(merger.sets(), cluster_of);
  ClusterGaps gaps;
  for (const auto& [pair, gap] : merger.real_gaps()) {
    const int a = cluster[pair.first];
    const int b = cluster[pair.second];
    if (a < 0 || b < 0 || a == b) continue;
    gaps[pair_of_sets(a, b)] = a < b ? *gap : reversed(*gap);
  }
  return gaps;
}

}  // namespace

Clustering find_clusters(const NeighborLinks& links, const Matrix& map, std::span<const int> labels,
                         Run& run) {
  map_distances(map, links.size(), run);  // Throws if it is no map of these rows.
  run.begin("Testing gaps");
  const Positions dots = printed(map);
  MapIslands seen = find_islands(map, dots, index_range(0, map.rows), run);
  Clustering found{.island_of = std::move(seen.island_of), .islands = std::move(seen.islands)};

  Merger merger(links, find_communities(links, found.island_of, labels, run));
  run.report(0.6);
  merger.merge_within(prevailing(merger.sets(), found.island_of), run);
  merger.merge_all(run);
  run.report(0.9);
  found.cluster_of = sorted_across_gaps(links, merger);
  complete_clusters(links, found);

  // As printed, since beside a far outlier floats cannot tell the map's other distances apart.
  Matrix on_paper(dots.size(), dots.dimensions);
  std::ranges::copy(dots.values, on_paper.values.begin());
  const auto in_map = map_distances(on_paper, links.size(), run);
  const Shares shares(found);
  found.gaps = judge_island_gaps(links, *in_map, shares,
                                 gaps_between_clusters(merger, found.cluster_of), run);
  found.hidden_gaps = find_hidden_gaps(links, *in_map, dots, shares, run);
  return found;
}

}  // namespace truemap
