// A weighted vote of each row's nearest in the data.

#include <fmt/core.h>

#include <algorithm>

#include "base/thresholds.hpp"
#include "findings/scene.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

struct RankedDoubt {
  LabelDoubt doubt;
  double own_over_other = 0;
};

std::optional<RankedDoubt> hold_vote(Index row, const NeighborLists& lists, std::size_t listed,
                                     const Groups& groups) {
  constexpr std::size_t kFewestVoters = 4;
  const int own = groups.group_of[row];
  const std::span<const Neighbor> nearest = lists.of(row).first(listed);
  // A row far from all others lies among no label.
  if (own < 0 || !nearest[0].known() ||
      nearest[0].distance > 2 * lists.of(nearest[0].row)[listed - 1].distance)
    return std::nullopt;
  // No more vote than its own group has, or a small group would always be outvoted.
  std::size_t count = std::min(nearest.size() - 1, groups.rows[own].size() - 1);
  // Of those that tie with the first one left out, row order chose who is listed.
  while (count > 0 && nearest[count - 1].distance == nearest[count].distance) --count;
  std::vector<std::pair<int, double>> votes{{own, 0}};
  std::size_t voters = 0;
  double total = 0;
  for (std::size_t i = 0, rank = 0; i < count; ++i) {
    if (nearest[i].distance > nearest[rank].distance) rank = i;
    const int label = groups.group_of[nearest[i].row];
    if (label < 0) continue;
    auto vote = std::ranges::find(votes, label, &std::pair<int, double>::first);
    if (vote == votes.end()) vote = votes.insert(vote, {label, 0});
    const double weight = 1 / static_cast<double>(rank + 3);
    vote->second += weight;
    total += weight;
    ++voters;
  }
  const auto [suggested, weight] = std::ranges::max(votes, {}, &std::pair<int, double>::second);
  if (voters < kFewestVoters || suggested == own) return std::nullopt;
  return RankedDoubt{
      {row, static_cast<std::size_t>(own), static_cast<std::size_t>(suggested), weight / total},
      votes[0].second / weight};
}

/// On the doubts that nearly all voters share, unless there are too many to single any out.
void describe_doubts(const Groups& groups, Grouping& grouping) {
  constexpr double kClear = 0.75;
  constexpr double kLoose = 1.0 / 3;
  const auto labelled = static_cast<double>(
      std::ranges::count_if(groups.group_of, [](int group) { return group >= 0; }));
  const double outvoted = static_cast<double>(grouping.doubts.size()) / labelled;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> confusions;
  Finding found{FindingKind::DoubtfulLabels};
  for (const LabelDoubt& doubt : grouping.doubts) {
    if (doubt.support < kClear && outvoted < kLoose) continue;
    found.rows.push_back(doubt.row);
    ++confusions[{doubt.label, doubt.suggested}];
  }
  if (found.rows.empty()) return;
  std::ranges::sort(found.rows);
  const auto [pair, count] =
      *std::ranges::max_element(confusions, {}, [](const auto& each) { return each.second; });
  const std::string own = groups.shown(pair.first);
  const std::string other = groups.shown(pair.second);
  found.subjects = {groups.names[pair.first], groups.names[pair.second]};
  found.evidence = {{"doubts", found.rows.size()}, {"share_outvoted", outvoted}};
  if (outvoted >= kLoose) {
    found.text = fmt::format(
        "The labels follow the data only loosely: {} of the rows have more of another label around "
        "them than of their own.",
        percent_text(outvoted));
  } else if (found.rows.size() == 1) {
    found.text = fmt::format("One row labelled {} lies among {} in the data.", own, other);
  } else if (found.rows.size() == count) {
    found.text = fmt::format("{} rows labelled {} lie among {} in the data.", count, own, other);
  } else {
    found.text =
        fmt::format("{} rows lie among another label in the data, such as {} labelled {} among {}.",
                    found.rows.size(), count == 1 ? "one" : std::to_string(count), own, other);
  }
  grouping.findings.push_back(std::move(found));
}

}  // namespace

void doubt_labels(const Scene& scene, const Groups& groups, Grouping& grouping) {
  constexpr std::size_t kVoters = 30;
  if (groups.size() < 2) return;
  const std::size_t rows = scene.map.rows;
  // For many rows a second search would take longer than all the rest.
  const bool is_exact = rows <= thresholds().exact_rows;
  const auto lists =
      is_exact ? scene.space.nearest(std::min(kVoters + 1, rows - 1), scene.run) : scene.nearest();
  const std::size_t listed = std::min(is_exact ? kVoters + 1 : lists->k, rows - 1);

  const Chunks chunks{rows, 4096};
  std::vector<std::vector<RankedDoubt>> parts(chunks.count());
  scene.run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (const Index row : index_range(chunks.begin(chunk), chunks.end(chunk))) {
      if (const auto doubt = hold_vote(row, *lists, listed, groups)) parts[chunk].push_back(*doubt);
    }
  });
  std::vector<RankedDoubt> all;
  for (const auto& part : parts) all.insert(all.end(), part.begin(), part.end());
  std::ranges::stable_sort(all, {}, [](const RankedDoubt& each) {
    return std::pair(each.own_over_other, -each.doubt.support);
  });
  for (const RankedDoubt& each : all) grouping.doubts.push_back(each.doubt);
  describe_doubts(groups, grouping);
}

}  // namespace truemap
