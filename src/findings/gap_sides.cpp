#include "findings/gap_sides.hpp"

#include <algorithm>
#include <utility>

namespace truemap {

GapSides::GapSides(const NeighborLinks& links, std::span<const Index> a, std::span<const Index> b)
    : links_(links), side_of_(links.size()) {
  for (const std::size_t side : {0, 1}) {
    for (const Index row : side == 0 ? a : b) {
      const Index point = links.point_of(row);
      if (!links.takes_part(point) || side_of_[point] != 0) continue;
      side_of_[point] = static_cast<std::uint8_t>(side + 1);
      points_[side].push_back(point);
    }
  }
  if (points_[0].empty() || points_[1].empty()) return;
  list_links_across();
  contact_ = links_across_.empty() ? closest_pair() : busiest_link();
}

void GapSides::list_links_across() {
  for (const std::size_t side : {0, 1}) {
    for (const Index point : points_[side]) {
      for (const Index other : links_.of(point)) {
        if (!is_on(1 - side, other)) continue;
        links_across_.push_back(side == 0 ? BothSides<Index>{point, other}
                                          : BothSides<Index>{other, point});
      }
    }
  }
}

std::size_t GapSides::links_to(std::size_t side, Index point) const {
  return std::ranges::count_if(links_.of(point), [&](Index other) { return is_on(side, other); });
}

std::vector<Index> GapSides::center() const {
  constexpr std::size_t kPoints = 4;
  const std::size_t side = points_[1].size() < points_[0].size() ? 1 : 0;
  std::vector<Index> center{contact_[side]};
  for (const Index other : links_.of(contact_[side])) {
    if (center.size() < kPoints && is_on(side, other)) center.push_back(other);
  }
  return center;
}

BothSides<Index> GapSides::busiest_link() const {
  std::vector<std::uint8_t> across(links_.size());
  for (const auto& link : links_across_) {
    for (const Index end : link) across[end] += across[end] < NeighborLinks::kEach ? 1 : 0;
  }
  // A point that was put on the wrong side has many links across, but its partners have few.
  return std::ranges::max(links_across_, {}, [&](const BothSides<Index>& link) {
    const auto [fewer, more] = std::minmax(across[link[0]], across[link[1]]);
    return std::pair(fewer, more);
  });
}

BothSides<Index> GapSides::closest_pair() const {
  constexpr std::size_t kTried = 128;
  const Distances& distances = links_.distances();
  const SideRows tried{drawn_by_lot(points_[0], kTried), drawn_by_lot(points_[1], kTried)};
  std::vector<float> lengths = distance_table(distances, tried[0], tried[1]);
  const auto shortest = [&] {
    return static_cast<std::size_t>(std::ranges::min_element(lengths) - lengths.begin());
  };
  BothSides<Index> pair{tried[0][shortest() / tried[1].size()],
                        tried[1][shortest() % tried[1].size()]};
  for (const std::size_t side : {0, 1, 0}) {
    lengths.resize(points_[side].size());
    distances.list(pair[1 - side], points_[side], lengths.data());
    pair[side] = points_[side][shortest()];
  }
  return pair;
}

}  // namespace truemap
