// The patches of the map that each label lies in, and whether the data parts them too.

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "findings/disjoint_sets.hpp"
#include "findings/merging.hpp"
#include "findings/scene.hpp"

namespace truemap {
namespace {

/// Largest first. A thinly spread label falls into clumps by chance, so on one island there must be
/// a valley between two patches.
RowSets patches_of(const Scene& scene, std::span<const Index> rows) {
  constexpr std::size_t kMostPatches = 64;
  constexpr std::size_t kTimesSmaller = 20;
  const RowSets clumps =
      rows_by_set(find_islands(scene.map, scene.dots, rows, scene.run).island_of);
  RowSets patches;
  std::vector<int> islands;
  for (std::vector<Index> clump : clumps) {
    if (kTimesSmaller * clump.size() < clumps[0].size() || patches.size() == kMostPatches) break;
    for (Index& place : clump) place = rows[place];
    const int island = prevailing_in(clump, scene.clustering.island_of);
    const auto host =
        static_cast<std::size_t>(std::ranges::find(islands, island) - islands.begin());
    if (host < patches.size() && !map_shows_gap(scene.links, scene.in_map, patches[host], clump)) {
      patches[host].insert(patches[host].end(), clump.begin(), clump.end());
      continue;
    }
    patches.push_back(std::move(clump));
    islands.push_back(island);
  }
  return patches;
}

std::string sizes_in_words(const RowSets& sets) {
  std::vector<std::string> sizes;
  for (const auto& rows : sets) sizes.push_back(std::to_string(rows.size()));
  return sets.size() > 4 ? "" : fmt::format(" ({} points)", in_words(sizes));
}

/// Judges the gaps between the patches of one label.
class PatchJudge {
 public:
  PatchJudge(const Scene& scene, const Groups& groups, std::size_t group, const RowSets& patches)
      : scene_(scene),
        name_(groups.shown(group)),
        patches_(patches),
        joined_(patches.size()),
        split_(groups.finding(FindingKind::SplitGroup, {&group, 1})),
        apart_(split_) {
    apart_.kind = FindingKind::RealGap;
  }

  void test_linked(SetPair pair) {
    if (joined_.find(pair.first) == joined_.find(pair.second)) return;
    const auto& a = patches_[pair.first];
    const auto& b = patches_[pair.second];
    const TestedGap gap = test_gap(scene_.links, a, b);
    if (gap.evidence.verdict == GapVerdict::Real) return;
    joined_.join(pair.second, pair.first);
    const bool in_one_cluster = cluster_of(a) == cluster_of(b);
    if (gap.evidence.verdict != GapVerdict::False || !in_one_cluster ||
        !map_widens_gap(scene_.links, scene_.in_map, a, b))
      return;
    split_.joins.push_back({gap.row_a, gap.row_b});
    cut_off_ += std::min(a.size(), b.size());
    if (!split_.gap) split_.gap = gap.evidence;
  }

  std::vector<Finding> conclude() {
    std::vector<Finding> found;
    if (!split_.joins.empty()) {
      const std::size_t false_gaps = split_.joins.size();
      const std::string which = false_gaps + 1 == patches_.size()
                                    ? "but the data has no gap between them"
                                    : fmt::format("and {} of the gaps between them {} false",
                                                  false_gaps, false_gaps == 1 ? "is" : "are");
      split_.text = fmt::format("The map splits {} into {} pieces{}, {}.", name_, patches_.size(),
                                sizes_in_words(patches_), which);
      split_.evidence = {
          {"pieces", patches_.size()}, {"false_gaps", false_gaps}, {"smaller", cut_off_}};
      found.push_back(std::move(split_));
    }
    if (const RowSets parts = real_parts(); parts.size() > 1) {
      std::vector<int> clusters;
      for (const auto& rows : parts) clusters.push_back(cluster_of(rows));
      std::ranges::sort(clusters);
      const bool are_clusters = std::ranges::adjacent_find(clusters) == clusters.end();
      apart_.text =
          are_clusters
              ? fmt::format("The label {} covers {} clusters{}: the {} real.", name_, parts.size(),
                            sizes_in_words(parts),
                            parts.size() == 2 ? "gap between them is" : "gaps between them are")
              : fmt::format(
                    "The label {} lies in {} places{}, and these rows are apart in the data too.",
                    name_, parts.size(), sizes_in_words(parts));
      apart_.evidence = {
          {"pieces", patches_.size()}, {"parts", parts.size()}, {"smaller", parts[1].size()}};
      found.push_back(std::move(apart_));
    }
    return found;
  }

 private:
  int cluster_of(std::span<const Index> rows) const {
    return prevailing_in(rows, scene_.clustering.cluster_of);
  }

  /// The joined patches that have a real gap to the largest, after that one.
  RowSets real_parts() {
    RowSets joined(patches_.size());
    for (Index patch = 0; patch < patches_.size(); ++patch) {
      std::ranges::copy(patches_[patch], std::back_inserter(joined[joined_.find(patch)]));
    }
    std::ranges::stable_sort(joined, std::greater(), &std::vector<Index>::size);
    RowSets parts{joined[0]};
    for (std::size_t part = 1; part < joined.size() && !joined[part].empty(); ++part) {
      const GapEvidence gap = test_gap(scene_.links, joined[0], joined[part]).evidence;
      if (gap.verdict != GapVerdict::Real) continue;
      parts.push_back(joined[part]);
      if (!apart_.gap) apart_.gap = gap;
    }
    return parts;
  }

  const Scene& scene_;
  std::string name_;
  const RowSets& patches_;
  DisjointSets joined_;
  std::size_t cut_off_ = 0;  ///< The rows behind false gaps.
  Finding split_;
  Finding apart_;
};

}  // namespace

std::vector<int> judge_pieces(const Scene& scene, const Groups& groups, Grouping& grouping) {
  std::vector<int> settled(scene.map.rows, -1);
  std::vector<int> patch_of = settled;
  std::vector<RowSets> patches(groups.size());
  std::vector<std::pair<std::size_t, Index>> owners;
  for (std::size_t group = 0; group < groups.size() && groups.rows[group].size() >= kSmallestGroup;
       ++group) {
    patches[group] = patches_of(scene, groups.rows[group]);
    grouping.groups[group].pieces = static_cast<int>(patches[group].size());
    double held = 0;
    for (const auto& patch : patches[group]) held += static_cast<double>(patch.size());
    grouping.groups[group].in_largest_piece = static_cast<double>(patches[group][0].size()) / held;
    for (Index patch = 0; patch < patches[group].size(); ++patch) {
      for (const Index row : patches[group][patch]) {
        settled[row] = static_cast<int>(group);
        patch_of[row] = static_cast<int>(owners.size());
      }
      owners.emplace_back(group, patch);
    }
  }
  // For each group, the best linked of its patches first.
  std::vector<std::multimap<std::size_t, SetPair, std::greater<>>> linked(groups.size());
  for (const auto& [pair, links] : count_links_between(scene.links, patch_of)) {
    const auto [group, patch] = owners[pair.first];
    if (group == owners[pair.second].first)
      linked[group].emplace(links, SetPair(patch, owners[pair.second].second));
  }
  std::vector<std::vector<Finding>> found(groups.discussed());
  scene.run.parallel_for(found.size(), [&](std::size_t group, std::size_t) {
    if (patches[group].size() < 2) return;
    PatchJudge judge(scene, groups, group, patches[group]);
    for (const auto& [links, pair] : linked[group]) judge.test_linked(pair);
    found[group] = judge.conclude();
  });
  for (auto& own : found) std::ranges::move(own, std::back_inserter(grouping.findings));
  return settled;
}

}  // namespace truemap
