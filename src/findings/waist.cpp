#include "findings/waist.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "base/statistics.hpp"

namespace truemap {
namespace {

/// The border is pushed into the side a point at a time, always where that severs the fewest links.
/// This is their median number along the way.
double typical_cut(const Links& links, const GapSides& sides, std::size_t side) {
  const std::size_t most_steps = 1000 + 2 * sides.links_across().size();
  enum class Stage : std::uint8_t { Ahead, OnBorder, Passed };
  std::vector<Stage> stages(links.size(), Stage::Ahead);
  // For each point on the border, by how many links the cut shrinks if the border passes it.
  std::vector<int> savings(links.size());
  std::priority_queue<std::pair<int, Index>> border;
  const auto reach = [&](Index point) {
    if (stages[point] != Stage::Ahead) return;
    stages[point] = Stage::OnBorder;
    for (const Index other : links.around(point)) {
      savings[point] += sides.is_on(1 - side, other) ? 1 : 0;
      savings[point] -= sides.is_on(side, other) ? 1 : 0;
    }
    border.emplace(savings[point], point);
  };
  reach(sides.contact()[side]);
  for (const auto& link : sides.links_across()) reach(link[side]);

  auto cut = static_cast<double>(sides.links_across().size());
  std::vector<double> cuts;
  while (!border.empty() && cuts.size() < most_steps) {
    const Index point = border.top().second;
    border.pop();
    if (stages[point] == Stage::Passed) continue;
    stages[point] = Stage::Passed;
    cut -= savings[point];
    cuts.push_back(cut);
    for (const Index other : links.around(point)) {
      if (!sides.is_on(side, other) || stages[other] == Stage::Passed) continue;
      reach(other);
      savings[other] += 2;
      border.emplace(savings[other], other);
    }
  }
  return median(std::move(cuts), 0);
}

}  // namespace

Waist measure_waist(const Links& links, const GapSides& sides) {
  // About as many as cross any place on a curve, all of which a chance space in it can sever.
  constexpr double kLostByChance = 3 * Links::kEach;
  const double cut =
      std::max(1.0, std::min(typical_cut(links, sides, 0), typical_cut(links, sides, 1)));
  const auto across = static_cast<double>(sides.links_across().size());
  return {(across - kLostByChance) / cut, (across + kLostByChance) / cut};
}

}  // namespace truemap
