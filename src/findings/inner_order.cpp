// R_NX within each group alone.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/thresholds.hpp"
#include "diagnose/calibration.hpp"
#include "diagnose/rank_scores.hpp"
#include "findings/gap_axis.hpp"
#include "findings/scene.hpp"
#include "space/subset.hpp"

namespace truemap {
namespace {

/// As seen from up to `most` of `rows`. A point with a missing pair among them is passed over.
double order_within(const Scene& scene, std::span<const Index> rows, std::size_t wanted_k,
                    std::size_t most) {
  constexpr std::size_t kFewest = 8;
  const Subset in_data(scene.space.distances(), rows);
  const Subset in_map(scene.in_map, rows);
  const std::vector<Index> all = index_range(0, rows.size());
  std::vector<Index> points = drawn_by_lot(all, most);
  std::erase_if(points, [&](Index point) {
    return in_data.has_missing() && std::ranges::any_of(all, [&](Index other) {
             return !(in_data.exact(point, other) < kUnknown);
           });
  });
  if (points.size() < kFewest) return std::nan("");
  const std::size_t k = std::min(wanted_k, (rows.size() - 1) / 2);
  const NeighborLists truth = find_nearest(in_data, points, k, scene.run);
  const NeighborLists drawn = find_nearest(in_map, points, k, scene.run);
  double kept = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const Neighbor& neighbor : truth.of(i)) {
      kept += static_cast<double>(std::ranges::count(drawn.of(i), neighbor.row, &Neighbor::row));
    }
  }
  return rescale_overlap(kept / static_cast<double>(points.size() * k),
                         static_cast<double>(rows.size()), static_cast<double>(k));
}

/// In a large group even a good map keeps few of the very nearest. The nearest tenth tells whether
/// positions mean anything, at any size.
double coarse_order(const Scene& scene, std::span<const Index> rows) {
  constexpr std::size_t kSampled = 200;
  const std::vector<Index> sample = drawn_by_lot(rows, kSampled);
  return order_within(scene, sample, sample.size() / 10, kSampled);
}

}  // namespace

void judge_inner_order(const Scene& scene, const Groups& groups, Grouping& grouping) {
  constexpr std::size_t kMostExact = 2000;
  constexpr std::size_t kSampled = 200;
  // A shuffle gets 0, with a standard error of about 0.025 in the smallest such group.
  constexpr double kLittle = 0.1;
  const auto k = static_cast<std::size_t>(choose_k({.k = scene.options.k}, scene.map.rows));
  const std::size_t most_exact = scene.map.rows <= thresholds().exact_rows ? kMostExact : kSampled;
  std::vector<std::size_t> shuffled;
  std::vector<std::string> names;
  double best = -1;
  for (std::size_t place = 0; place < groups.size(); ++place) {
    const std::vector<Index>& rows = groups.rows[place];
    Group& group = grouping.groups[place];
    const bool is_sampled = rows.size() > most_exact;
    group.estimated = group.estimated || is_sampled;
    group.inner_order = order_within(scene, rows, k, is_sampled ? kSampled : rows.size());
    const bool has_extent = group.map_spread > 0 && group.data_spread > 0;
    if (rows.size() < 2 * kSmallestGroup || !has_extent || !(group.inner_order < kLittle)) continue;
    if (const double coarse = coarse_order(scene, rows); coarse < kLittle) {
      shuffled.push_back(place);
      names.push_back(groups.shown(place));
      best = std::max({best, coarse, group.inner_order});
    }
  }
  if (shuffled.empty()) return;
  Finding& found =
      grouping.findings.emplace_back(groups.finding(FindingKind::NoInnerOrder, shuffled));
  std::string where = in_words(names);
  if (shuffled.size() == groups.size() && groups.size() > 2) {
    where =
        fmt::format("each of the {} {}", groups.size(), groups.are_labels ? "groups" : "islands");
  }
  found.text = fmt::format(
      "Positions within {} mean little: points that lie side by side there are hardly more often "
      "true neighbours than after a shuffle.",
      where);
  found.evidence = {{"inner_order", best}};
}

}  // namespace truemap
