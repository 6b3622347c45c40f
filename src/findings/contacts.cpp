// Where two groups touch in the map, and whether they do in the data. The border of two groups is
// their points that have one of their nearest in the other.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "findings/gap_axis.hpp"
#include "findings/merging.hpp"
#include "findings/scene.hpp"
#include "space/map_search.hpp"

namespace truemap {
namespace {

using Borders = std::map<SetPair, std::vector<Index>>;

/// `others_of(row)` gives the groups of a row's nearest, with -1 for those that do not count.
template <class OthersOf>
Borders find_borders(std::span<const int> group_of, int groups, Run& run,
                     const OthersOf& others_of) {
  const Chunks chunks{group_of.size(), 4096};
  std::vector<Borders> parts(chunks.count());
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (const Index row : index_range(chunks.begin(chunk), chunks.end(chunk))) {
      const int own = group_of[row];
      if (own < 0 || own >= groups) continue;
      for (const int other : others_of(row)) {
        if (other < 0 || other >= groups || other == own) continue;
        std::vector<Index>& border = parts[chunk][pair_of_sets(own, other)];
        if (border.empty() || border.back() != row) border.push_back(row);
      }
    }
  });
  Borders all;
  for (const Borders& part : parts) {
    for (const auto& [pair, rows] : part)
      all[pair].insert(all[pair].end(), rows.begin(), rows.end());
  }
  return all;
}

Borders borders_in_map(const Scene& scene, std::span<const int> settled, int groups) {
  const MapSearch search(scene.dots, scene.run);
  const std::vector<int>& island_of = scene.clustering.island_of;
  return find_borders(settled, groups, scene.run, [&](Index row) {
    std::array<float, kWidestVector> squares{};
    std::array<Index, kWidestVector> nearest{};
    // The point itself is the first.
    search.find(scene.dots.of(row), {squares.data(), nearest.data(), NeighborLinks::kEach + 1});
    std::array<int, NeighborLinks::kEach> others{};
    for (std::size_t i = 0; i < others.size(); ++i) {
      const Index other = nearest[i + 1];
      others[i] = island_of[row] >= 0 && island_of[other] == island_of[row] ? settled[other] : -1;
    }
    return others;
  });
}

/// Duplicates fill a row's list, so its links to other distinct points count too.
Borders borders_in_data(const Scene& scene, std::span<const int> group_of, int groups) {
  const auto nearest = scene.nearest();
  return find_borders(group_of, groups, scene.run, [&](Index row) {
    std::array<int, 2 * NeighborLinks::kEach> others{};
    others.fill(-1);
    for (std::size_t i = 0; i < NeighborLinks::kEach; ++i) {
      if (const Neighbor& other = nearest->of(row)[i]; other.known())
        others[i] = group_of[other.row];
    }
    std::ranges::transform(scene.links.of(scene.links.point_of(row)), &others[NeighborLinks::kEach],
                           [&](Index other) { return group_of[other]; });
    return others;
  });
}

/// Whether the data holds nearly all distances among the points of a border.
bool is_measured(const Distances& distances, std::span<const Index> border) {
  constexpr std::size_t kSampled = 64;
  if (!distances.has_missing()) return true;
  const std::vector<Index> rows = drawn_by_lot(border, kSampled);
  const std::vector<float> table = distance_table(distances, rows, rows);
  return 20 * static_cast<std::size_t>(std::ranges::count(table, kUnknown)) <= table.size();
}

/// In standard errors. The more pairs of groups there are, the more the worst of them owes to
/// chance.
double telling_excess(std::size_t groups) {
  const auto count = static_cast<double>(groups);
  return std::max(3.0, 1.5 + std::sqrt(2 * std::log(count * (count - 1) / 2)));
}

std::optional<Finding> judge_contact(const Scene& scene, const Groups& groups, SetPair pair,
                                     std::vector<Index> border, std::size_t in_data) {
  const auto& a = groups.rows[pair.first];
  const auto& b = groups.rows[pair.second];
  if (!is_measured(scene.space.distances(), border)) return std::nullopt;
  const bool is_thin =
      2 * border.size() <= b.size() && map_shows_gap(scene.links, scene.in_map, a, b);
  // Of two clusters that run into each other, the hidden gap tells.
  if (!is_thin && !groups.are_labels) return std::nullopt;
  const GapEvidence gap = test_gap(scene.links, a, b).evidence;
  const std::size_t in_map = border.size();
  const std::string both =
      fmt::format("{} and {}", groups.shown(pair.first), groups.shown(pair.second));
  Finding found{FindingKind::RealContact,
                {},
                {groups.names[pair.first], groups.names[pair.second]},
                std::move(border),
                {{"border_in_map", in_map}, {"border_in_data", in_data}},
                gap};

  const auto drawn = static_cast<double>(in_map);
  const auto real = static_cast<double>(in_data);
  if (4 * in_data <= in_map &&
      drawn - real >= telling_excess(groups.discussed()) * std::sqrt(drawn + real)) {
    found.kind = FindingKind::FalseContact;
    const std::string counts = fmt::format(
        "{} of their points have a neighbour on the other side in the map, and {} in the data",
        in_map, in_data == 0 ? "none" : std::to_string(in_data));
    found.text =
        is_thin && gap.verdict == GapVerdict::Real
            ? fmt::format("The bridge between {} is false: {}.", both, counts)
            : fmt::format("{} touch in the map, but {}: {}.", capitalized(both),
                          gap.verdict == GapVerdict::Real ? "the data has a gap between them"
                                                          : "far less in the data",
                          counts);
  } else if (2 * in_data < in_map || (!is_thin && gap.verdict != GapVerdict::False)) {
    return std::nullopt;
  } else if (gap.verdict == GapVerdict::False) {
    found.text = fmt::format(
        "{} {}", capitalized(both),
        2 * in_data > a.size() + b.size()
            ? "overlap in the data too: most of their points have a neighbour in the other."
            : "really touch: the data runs on from one to the other.");
  } else {
    found.text =
        fmt::format("The bridge between {} is real, {} {} points of the data.", both,
                    in_data < kSmallestGroup ? "but rests on only" : "and rests on", in_data);
  }
  return found;
}

}  // namespace

std::vector<Finding> find_contacts(const Scene& scene, const Groups& groups,
                                   std::span<const int> settled) {
  constexpr std::size_t kMostTested = 24;
  constexpr std::size_t kShortest = 8;
  const auto discussed = static_cast<int>(groups.discussed());
  if (discussed < 2) return {};
  const Borders in_data = borders_in_data(scene, groups.group_of, discussed);
  const auto length_in_data = [&](SetPair pair) {
    return in_data.contains(pair) ? in_data.at(pair).size() : 0;
  };
  std::vector<std::pair<SetPair, std::vector<Index>>> borders;
  for (auto& [pair, rows] : borders_in_map(scene, settled, discussed)) {
    // A few strays of one group give many points of the other a neighbour, but make no contact.
    const auto of_first = static_cast<std::size_t>(std::ranges::count(
        rows, static_cast<int>(pair.first), [&](Index row) { return settled[row]; }));
    const std::size_t fewer = std::min(of_first, rows.size() - of_first);
    if (2 * fewer >= kShortest && 200 * fewer >= groups.rows[pair.second].size())
      borders.emplace_back(pair, std::move(rows));
  }
  // The longest, with those that may be false before the others.
  std::ranges::stable_sort(borders, std::greater(), [&](const auto& border) {
    return std::pair(4 * length_in_data(border.first) <= border.second.size(),
                     border.second.size());
  });
  std::vector<std::optional<Finding>> judged(std::min(kMostTested, borders.size()));
  scene.run.parallel_for(judged.size(), [&](std::size_t i, std::size_t) {
    judged[i] = judge_contact(scene, groups, borders[i].first, std::move(borders[i].second),
                              length_in_data(borders[i].first));
  });
  std::vector<Finding> found;
  for (auto& each : judged) {
    if (each) found.push_back(std::move(*each));
  }
  return found;
}

}  // namespace truemap
