// Keeps the neighbours around a weighted medoid in the map: our own rule.

#include "model/one_side.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "base/vectors.hpp"

namespace truemap {

std::vector<Neighbor> neighbors_on_one_side(std::span<const Neighbor> nearest, const Matrix& map) {
  // On an even sheet, all neighbours lie within this many times the distance to a third of them.
  constexpr double kReach = 5;
  constexpr double kFade = 4;
  const std::size_t count = std::min(nearest.size(), kVotingNeighbors);
  Matrix apart(count, count);
  std::vector<double> spreads(count);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      apart(a, b) = apart(b, a) =
          std::sqrt(squared_gap(map.row(nearest[a].row), map.row(nearest[b].row)));
      // The root lets a tight group outvote scattered ones, and nearer neighbours count for more.
      const double cost = std::sqrt(apart(a, b));
      spreads[a] += cost / (kFade + static_cast<double>(b));
      spreads[b] += cost / (kFade + static_cast<double>(a));
    }
  }
  const auto from_middle =
      apart.row(static_cast<std::size_t>(std::ranges::min_element(spreads) - spreads.begin()));
  const double reach = kReach * quantile({from_middle.begin(), from_middle.end()}, 0.3);
  std::vector<Neighbor> one_side;
  for (std::size_t i = 0; i < count; ++i) {
    if (from_middle[i] <= reach) one_side.push_back(nearest[i]);
  }
  return one_side;
}

}  // namespace truemap
