#include "mend/data_neighbors.hpp"

#include <algorithm>
#include <numeric>

namespace truemap {

DataNeighbors::DataNeighbors(const Distances& source, const NeighborLists& nearest_lists,
                             const RankTables& tables)
    : distances_(source),
      nearest_(nearest_lists),
      tables_(tables),
      known_(source.size()),
      starts_(source.size() + 2) {
  // Among many twins, a few are listed by all. They would take all of the time.
  constexpr std::size_t kMostLinks = 128;
  std::vector<std::size_t> counts(source.size());
  std::vector<std::pair<Index, NeighborLink>> unreturned;
  for (Index point = 0; point < source.size(); ++point) {
    const auto listed = nearest_.of(point).first(std::min(nearest_.k, RankTables::kListed));
    known_[point] = static_cast<std::uint8_t>(std::ranges::count_if(listed, &Neighbor::known));
    counts[point] = known_[point];
  }
  std::vector<NeighborLink> own;
  own.reserve(std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
  for (Index point = 0; point < source.size(); ++point) {
    std::uint8_t place = 0;
    for (const Neighbor& neighbor : nearest(point)) {
      const auto theirs = nearest(neighbor.row);
      const auto found = std::ranges::find(theirs, point, &Neighbor::row);
      const bool mutual = found != theirs.end();
      own.push_back(
          {neighbor.row, place,
           mutual ? static_cast<std::uint8_t>(found - theirs.begin()) : NeighborLink::kUnlisted});
      if (!mutual && counts[neighbor.row] < kMostLinks) {
        ++counts[neighbor.row];
        unreturned.emplace_back(neighbor.row, NeighborLink{point, NeighborLink::kUnlisted, place});
      }
      ++place;
    }
  }
  std::partial_sum(counts.begin(), counts.end(), starts_.begin() + 2);
  links_.resize(starts_.back());
  auto next = own.begin();
  for (Index point = 0; point < source.size(); ++point) {
    for (std::size_t left = nearest(point).size(); left > 0; --left) {
      links_[starts_[point + 1]++] = *next++;
    }
  }
  for (const auto& [point, link] : unreturned) links_[starts_[point + 1]++] = link;
}

void DataNeighbors::to_ranks(Index from, std::span<float> distances) const {
  kernels::look_up(tables_.roots(), tables_.of(from), distances);
  std::ranges::transform(distances, distances.begin(), squared_if_known);
}

}  // namespace truemap
