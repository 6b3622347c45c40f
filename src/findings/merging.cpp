#include "findings/merging.hpp"

#include <algorithm>
#include <tuple>

#include "findings/gap_sides.hpp"
#include "findings/nearest_sets.hpp"

namespace truemap {

std::map<SetPair, std::size_t> count_links_between(const NeighborLinks& links,
                                                   std::span<const int> set_of) {
  std::map<SetPair, std::size_t> counts;
  std::vector<std::size_t> to_set(static_cast<std::size_t>(std::ranges::max(set_of) + 1));
  std::vector<int> reached;
  for (const auto& points : rows_by_set(set_of)) {
    for (const Index point : points) {
      for (const Index other : links.of(point)) {
        const int set = set_of[other];
        if (set >= 0 && set != set_of[point] && to_set[set]++ == 0) reached.push_back(set);
      }
    }
    for (const int set : std::exchange(reached, {})) {
      counts[pair_of_sets(set_of[points[0]], set)] += std::exchange(to_set[set], 0);
    }
  }
  return counts;
}

Merger::Merger(const NeighborLinks& links, std::span<const int> set_of)
    : links_(links), sets_(rows_by_set(set_of)) {
  for (const auto& [pair, count] : count_links_between(links, set_of)) borders_[pair].links = count;
}

void Merger::merge_within(std::span<const int> island_of_set, Run& run) {
  for (auto pairs = choose_pairs(island_of_set); !pairs.empty();
       pairs = choose_pairs(island_of_set))
    merge_round(pairs, run);
}

void Merger::merge_all(Run& run) {
  // A curve can have a space in it by chance that no link crosses.
  constexpr std::size_t kNearest = 2;
  const std::vector<int> anywhere(sets_.size());
  parts_ = sets_;
  part_of_ = set_of();
  do {
    merge_within(anywhere, run);
    for (const NearSets& near : find_nearest_sets(links_.distances(), sets_, kNearest, run)) {
      borders_[{near.first, near.second}].distance = near.distance;
    }
  } while (!choose_pairs(anywhere).empty());
}

std::vector<int> Merger::set_of() const {
  std::vector<int> found(links_.size(), -1);
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    for (const Index point : sets_[set]) found[point] = static_cast<int>(set);
  }
  return found;
}

std::map<SetPair, const TestedGap*> Merger::real_gaps() const {
  std::map<SetPair, const TestedGap*> gaps;
  for (const auto& [pair, border] : borders_) {
    if (!is_open(pair, border)) gaps[pair] = &border.gap;
  }
  return gaps;
}

bool Merger::is_open(SetPair pair, const Border& border) const {
  return border.gap.evidence.verdict != GapVerdict::Real ||
         border.tested_points != sets_[pair.first].size() + sets_[pair.second].size();
}

std::vector<SetPair> Merger::choose_pairs(std::span<const int> island_of_set) const {
  // Thousands of sets can all be linked, and a set's weakest borders say nothing new.
  constexpr std::size_t kMostRealGaps = 8;
  std::vector<std::pair<SetPair, const Border*>> ranked;
  for (const auto& [pair, border] : borders_) {
    if (island_of_set[pair.first] == island_of_set[pair.second]) ranked.emplace_back(pair, &border);
  }
  std::ranges::stable_sort(ranked, [](const auto& first, const auto& second) {
    return std::pair(second.second->links, first.second->distance) <
           std::pair(first.second->links, second.second->distance);
  });
  std::vector<std::size_t> real(sets_.size());
  std::vector<bool> waits(sets_.size());
  std::vector<SetPair> first_tests;
  std::vector<SetPair> repeats;
  for (const auto& [pair, border] : ranked) {
    const Index smaller = smaller_of(pair);
    if (border->gap.evidence.verdict == GapVerdict::Real) {
      if (real[smaller]++ < kMostRealGaps && is_open(pair, *border)) repeats.push_back(pair);
    } else if (real[smaller] < kMostRealGaps) {
      if (!waits[smaller]) first_tests.push_back(pair);
      waits[pair.first] = waits[pair.second] = true;
    }
  }
  if (!first_tests.empty()) return first_tests;
  // One join for each set in a round.
  std::erase_if(repeats, [&](SetPair pair) {
    const bool waited = waits[smaller_of(pair)];
    waits[smaller_of(pair)] = true;
    return waited;
  });
  return repeats;
}

std::optional<TestedGap> Merger::test_border(SetPair pair) const {
  const std::vector<Index>& a = sets_[pair.first];
  const std::vector<Index>& b = sets_[pair.second];
  auto whole = find_real_gap(links_, a, b);
  if (whole || parts_.empty()) return whole;
  // A set of unlike parts has no one line to another, and would swallow all that come. So the
  // parts that are best linked get a test of their own.
  const GapSides sides(links_, a, b);
  std::map<std::pair<int, int>, std::size_t> counts;
  for (const auto& link : sides.links_across()) ++counts[{part_of_[link[0]], part_of_[link[1]]}];
  if (counts.empty()) return whole;
  const auto [first, second] =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  if (parts_[first].size() == a.size() && parts_[second].size() == b.size()) return whole;
  return find_real_gap(links_, parts_[first], parts_[second]);
}

void Merger::merge_round(std::span<const SetPair> pairs, Run& run) {
  std::vector<std::optional<TestedGap>> tested(pairs.size());
  run.parallel_for(pairs.size(),
                   [&](std::size_t i, std::size_t) { tested[i] = test_border(pairs[i]); });
  DisjointSets joined(sets_.size());
  bool any_joined = false;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [first, second] = pairs[i];
    if (tested[i]) {
      Border& border = borders_[pairs[i]];
      border.gap = std::move(*tested[i]);
      border.tested_points = sets_[first].size() + sets_[second].size();
    } else {
      const Index smaller = smaller_of(pairs[i]);
      any_joined |= joined.join(smaller, first + second - smaller);
    }
  }
  if (any_joined) apply_joins(joined);
}

void Merger::apply_joins(DisjointSets& joined) {
  for (Index set = 0; set < sets_.size(); ++set) {
    if (joined.find(set) == set) continue;
    const std::vector<Index> guests = std::exchange(sets_[set], {});
    std::vector<Index>& host = sets_[joined.find(set)];
    host.insert(host.end(), guests.begin(), guests.end());
  }
  for (auto at = borders_.begin(); at != borders_.end();) {
    const SetPair now = pair_of_sets(joined.find(at->first.first), joined.find(at->first.second));
    if (now == at->first) {
      ++at;
      continue;
    }
    if (now.first != now.second) {
      Border& border = borders_[now];
      border.links += at->second.links;
      border.distance = std::min(border.distance, at->second.distance);
    }
    at = borders_.erase(at);
  }
}

}  // namespace truemap
