#include "findings/island_gaps.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "findings/nearest_sets.hpp"

namespace truemap {
namespace {

constexpr std::size_t kNeighboringIslands = 2;

/// Pairs of major shares that join those of each cluster in a tree, along the most links.
std::vector<SetPair> joining_pairs(const NeighborLinks& links, const Shares& shares, Run& run) {
  DisjointSets joined(shares.size());
  std::vector<SetPair> pairs;
  const auto offer = [&](Index first, Index second) {
    if (shares.is_major[first] && shares.is_major[second] &&
        shares.cluster[first] == shares.cluster[second] && joined.join(first, second)) {
      pairs.emplace_back(first, second);
    }
  };
  const auto counts = count_links_between(links, shares.share_of);
  std::vector<std::pair<SetPair, std::size_t>> linked(counts.begin(), counts.end());
  std::ranges::stable_sort(linked, std::greater{}, [](const auto& entry) { return entry.second; });
  for (const auto& [pair, count] : linked) offer(pair.first, pair.second);

  for (std::vector<Index>& own : rows_by_set(shares.cluster)) {
    std::erase_if(own, [&](Index share) { return !shares.is_major[share]; });
    const auto is_joined = [&](Index share) { return joined.find(share) == joined.find(own[0]); };
    if (std::ranges::all_of(own, is_joined)) continue;
    RowSets sets;
    for (const Index share : own) sets.push_back(shares.rows[share]);
    for (const NearSets& near :
         find_nearest_sets(links.distances(), sets, kNeighboringIslands, run))
      offer(own[near.first], own[near.second]);
    for (const Index share : own) offer(own[0], share);
  }
  return pairs;
}

/// The rows of `share`, and of those that `tree` joins to it other than through `barred`, until
/// there are plenty.
std::vector<Index> hinterland(const Shares& shares, const RowSets& tree, Index share,
                              Index barred) {
  constexpr std::size_t kPlenty = 1000;
  std::vector<Index> rows;
  std::vector<SetPair> steps{{barred, share}};
  for (std::size_t i = 0; i < steps.size() && rows.size() < kPlenty; ++i) {
    const auto [from, to] = steps[i];
    rows.insert(rows.end(), shares.rows[to].begin(), shares.rows[to].end());
    for (const Index next : tree[to]) {
      if (next != from) steps.emplace_back(to, next);
    }
  }
  return rows;
}

TestedGap judge_join(const NeighborLinks& links, const Distances& map, const Shares& shares,
                     const RowSets& tree, SetPair pair) {
  const auto& a = shares.rows[pair.first];
  const auto& b = shares.rows[pair.second];
  TestedGap gap = test_gap(links, a, b);
  if (gap.evidence.verdict == GapVerdict::Unclear &&
      tree[pair.first].size() + tree[pair.second].size() > 2) {
    GapEvidence wider = test_gap(links, hinterland(shares, tree, pair.first, pair.second),
                                 hinterland(shares, tree, pair.second, pair.first))
                            .evidence;
    if (wider.verdict == GapVerdict::False) gap.evidence = std::move(wider);
  }
  // A gap that is real between two islands is not so in their cluster, where others fill it.
  if (gap.evidence.verdict == GapVerdict::Real || !map_widens_gap(links, map, a, b))
    gap.evidence.verdict = GapVerdict::Unclear;
  return gap;
}

/// Pairs of main shares in different clusters: where those meet in the data, and neighbours in the
/// map.
std::vector<SetPair> parting_pairs(const Distances& map, const Shares& shares,
                                   const ClusterGaps& cluster_gaps, Run& run) {
  std::set<SetPair> pairs;
  const auto offer = [&](Index first, Index second) {
    if (shares.cluster[first] != shares.cluster[second]) pairs.insert(pair_of_sets(first, second));
  };
  std::map<int, Index> largest_main;
  RowSets mains;
  for (const Index share : shares.main) {
    largest_main.try_emplace(shares.cluster[share], share);
    mains.push_back(shares.rows[share]);
  }
  for (const auto& [clusters, gap] : cluster_gaps) {
    const auto a = largest_main.find(static_cast<int>(clusters.first));
    const auto b = largest_main.find(static_cast<int>(clusters.second));
    if (a == largest_main.end() || b == largest_main.end()) continue;
    const auto main_at = [&](Index row, Index otherwise) {
      if (shares.share_of[row] < 0) return otherwise;
      const Index main = shares.main[shares.island[shares.share_of[row]]];
      return shares.cluster[main] == shares.cluster[otherwise] ? main : otherwise;
    };
    offer(main_at(gap.row_a, a->second), main_at(gap.row_b, b->second));
  }
  for (const NearSets& near : find_nearest_sets(map, mains, kNeighboringIslands, run))
    offer(shares.main[near.first], shares.main[near.second]);
  return {pairs.begin(), pairs.end()};
}

TestedGap judge_parting(const NeighborLinks& links, const Shares& shares,
                        const ClusterGaps& cluster_gaps, SetPair pair) {
  const int a = shares.cluster[pair.first];
  const int b = shares.cluster[pair.second];
  const auto known = cluster_gaps.find(pair_of_sets(a, b));
  TestedGap whole;
  if (known != cluster_gaps.end()) {
    whole = a < b ? known->second : reversed(known->second);
    if (std::cmp_equal(shares.share_of[whole.row_a], pair.first) &&
        std::cmp_equal(shares.share_of[whole.row_b], pair.second)) {
      return whole;
    }
  }
  TestedGap gap = test_gap(links, shares.rows[pair.first], shares.rows[pair.second]);
  if (gap.evidence.verdict == GapVerdict::False) {
    gap.evidence.verdict = GapVerdict::Unclear;
  } else if (gap.evidence.verdict == GapVerdict::Unclear && known != cluster_gaps.end()) {
    gap.evidence = std::move(whole.evidence);
  }
  return gap;
}

}  // namespace

std::vector<Gap> judge_island_gaps(const NeighborLinks& links, const Distances& map,
                                   const Shares& shares, const ClusterGaps& cluster_gaps,
                                   Run& run) {
  std::vector<SetPair> pairs = joining_pairs(links, shares, run);
  const std::size_t joins = pairs.size();
  RowSets tree(shares.size());
  for (const auto& [first, second] : pairs) {
    tree[first].push_back(second);
    tree[second].push_back(first);
  }
  std::ranges::copy(parting_pairs(map, shares, cluster_gaps, run), std::back_inserter(pairs));

  std::vector<Gap> gaps(pairs.size());
  run.parallel_for(pairs.size(), [&](std::size_t i, std::size_t) {
    SetPair pair = pairs[i];
    if (shares.island[pair.first] > shares.island[pair.second]) std::swap(pair.first, pair.second);
    TestedGap gap = i < joins ? judge_join(links, map, shares, tree, pair)
                              : judge_parting(links, shares, cluster_gaps, pair);
    gaps[i] = {shares.island[pair.first], shares.island[pair.second], std::move(gap.evidence),
               gap.row_a, gap.row_b};
  });
  // Two islands that both hold several clusters can come up twice. The join is the one to tell.
  const auto islands = [](const Gap& gap) { return std::pair(gap.a, gap.b); };
  std::ranges::stable_sort(gaps, {}, islands);
  gaps.erase(std::ranges::unique(gaps, {}, islands).begin(), gaps.end());
  return gaps;
}

}  // namespace truemap
