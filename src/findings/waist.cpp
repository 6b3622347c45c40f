#include "findings/waist.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/statistics.hpp"

namespace truemap {
namespace {

/// A priority queue for small whole numbers. Among equals, the first in is the first out.
class BucketQueue {
 public:
  void push(int priority, Index point) {
    const auto bucket = static_cast<std::size_t>(std::clamp(priority + kWidest, 0, 2 * kWidest));
    buckets_[bucket].points.push_back(point);
    end_ = std::max(end_, bucket + 1);
  }

  std::optional<Index> pop() {
    for (; end_ > 0; --end_) {
      Bucket& bucket = buckets_[end_ - 1];
      if (bucket.taken < bucket.points.size()) return bucket.points[bucket.taken++];
    }
    return std::nullopt;
  }

 private:
  static constexpr int kWidest = 4 * NeighborLinks::kEach;
  struct Bucket {
    std::vector<Index> points;
    std::size_t taken = 0;
  };

  std::array<Bucket, 2 * kWidest + 1> buckets_;
  std::size_t end_ = 0;
};

/// The border is pushed into the side a point at a time, always where that severs the fewest links.
/// This is their median number along the way.
double typical_cut(const NeighborLinks& links, const GapSides& sides, std::size_t side) {
  const std::size_t most_steps = 1000 + 10 * sides.links_across().size();
  enum class Stage : std::uint8_t { Ahead, OnBorder, Passed };
  std::vector<Stage> stages(links.size(), Stage::Ahead);
  // For each point on the border, by how many links the cut shrinks if the border passes it.
  std::vector<int> savings(links.size());
  BucketQueue border;
  const auto reach = [&](Index point) {
    if (stages[point] != Stage::Ahead) return;
    stages[point] = Stage::OnBorder;
    int saving = 0;
    for (const Index other : links.around(point)) {
      saving += (sides.is_on(1 - side, other) ? 1 : 0) - (sides.is_on(side, other) ? 1 : 0);
    }
    savings[point] = saving;
    border.push(saving, point);
  };
  reach(sides.contact()[side]);
  for (const auto& link : sides.links_across()) reach(link[side]);

  auto cut = static_cast<double>(sides.links_across().size());
  std::vector<double> cuts;
  for (auto point = border.pop(); point && cuts.size() < most_steps; point = border.pop()) {
    if (std::exchange(stages[*point], Stage::Passed) == Stage::Passed) continue;
    cut -= savings[*point];
    cuts.push_back(cut);
    for (const Index other : links.around(*point)) {
      if (!sides.is_on(side, other) || stages[other] == Stage::Passed) continue;
      reach(other);
      savings[other] += 2;
      border.push(savings[other], other);
    }
  }
  return median(std::move(cuts), 0);
}

}  // namespace

Waist measure_waist(const NeighborLinks& links, const GapSides& sides) {
  // About as many as cross any place on a curve.
  constexpr double kLostByChance = 3 * NeighborLinks::kEach;
  const double cut =
      std::max(1.0, std::min(typical_cut(links, sides, 0), typical_cut(links, sides, 1)));
  const auto across = static_cast<double>(sides.links_across().size());
  return {(across - kLostByChance) / cut, (across + kLostByChance) / cut, cut};
}

}  // namespace truemap
