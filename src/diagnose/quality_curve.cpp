// Q_NX, R_NX, trustworthiness and continuity at every k, from running sums of the co-ranking
// matrix.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/random.hpp"
#include "diagnose/both_spaces.hpp"
#include "diagnose/rank_scores.hpp"
#include "space/row_order.hpp"
#include "space/space.hpp"
#include "truemap/inspect.hpp"

namespace truemap {
namespace {

/// How the sums behind the scores change from k − 1 to k. Whole numbers, so that the workers'
/// shares add up to the same in any order.
struct Change {
  std::int64_t kept = 0;
  std::int64_t false_ranks = 0;
  std::int64_t torn_ranks = 0;
  /// As many neighbours are false as are torn, at every k.
  std::int64_t strays = 0;

  void operator+=(const Change& other) {
    kept += other.kept;
    false_ranks += other.false_ranks;
    torn_ranks += other.torn_ranks;
    strays += other.strays;
  }
};

class CorankingCounts {
 public:
  explicit CorankingCounts(const Spaces& spaces)
      : changes(spaces.data.size() + 1),
        data_order_(spaces.data),
        map_order_(spaces.map),
        map_ranks_(spaces.data.size()) {}

  /// A pair counts as a stray for each k from its lower rank to below its higher one.
  void add(const PointDistances& from_point) {
    Index rank = 0;
    for (const Index other : map_order_.sort(from_point.point, from_point.e))
      map_ranks_[other] = ++rank;
    Index data_rank = 0;
    for (const Index other : data_order_.sort(from_point.point, from_point.d)) {
      const Index map_rank = map_ranks_[other];
      const auto [low, high] = std::minmax(++data_rank, map_rank);
      const auto ranks = data_rank > map_rank ? &Change::false_ranks : &Change::torn_ranks;
      changes[low].*ranks += high;
      changes[high].*ranks -= high;
      changes[high].kept += 1;
      if (data_rank > map_rank) {
        changes[low].strays += 1;
        changes[high].strays -= 1;
      }
    }
    // Missing pairs are not lost.
    while (++data_rank < map_ranks_.size()) changes[data_rank].kept += 1;
  }

  std::vector<Change> changes;

 private:
  RowOrder data_order_;
  RowOrder map_order_;
  std::vector<Index> map_ranks_;
};

std::vector<Index> points_to_rank(std::size_t size, std::uint64_t seed) {
  constexpr std::size_t kPairs = RowOrder::kExactRanks * RowOrder::kExactRanks;
  constexpr std::size_t kFewest = 64;
  std::vector<Index> points = Random(seed, size).permutation(size);
  points.resize(std::min(size, std::max(kPairs / size, kFewest)));
  return points;
}

/// 1 to 20, then 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250 and so on.
bool is_shown(std::size_t k) {
  if (k <= 20) return true;
  while (k > 200 && k % 10 == 0) k /= 10;
  return std::ranges::binary_search(
      std::initializer_list<std::size_t>{25, 30, 40, 50, 60, 80, 100, 120, 150, 200}, k);
}

}  // namespace

QualityCurve quality_curve(const Data& data, const Matrix& map, const RunOptions& run) {
  Run work(run);
  const auto in_map = map_distances(map, data.size(), work);
  const Spaces spaces{data.space().distances(), *in_map};
  const std::vector<Index> points = points_to_rank(data.size(), work.seed());
  PerWorker<CorankingCounts> coranking(work);
  for_each_point(spaces, points, "Ranking", work,
                 [&](std::size_t, PointDistances& from_point, std::size_t worker) {
                   coranking.get(worker, spaces).add(from_point);
                 });

  QualityCurve curve{.sampled_points = points.size() < data.size() ? points.size() : 0};
  const auto size = static_cast<double>(data.size());
  const auto ranked = static_cast<double>(points.size());
  Change sum;
  double weights = 0;
  for (std::size_t count = 1; count + 2 <= data.size(); ++count) {
    coranking.for_each([&](const CorankingCounts& counts) { sum += counts.changes[count]; });
    const auto k = static_cast<double>(count);
    const double kept = static_cast<double>(sum.kept) / (ranked * k);
    curve.r_nx_area += rescale_overlap(kept, size, k) / k;
    weights += 1 / k;
    if (2 * count > data.size() || !is_shown(count)) continue;
    const auto score = [&](std::int64_t ranks) {
      const double excess = static_cast<double>(ranks) - k * static_cast<double>(sum.strays);
      return 1 - excess / (ranked * worst_rank_excess(size, k));
    };
    curve.k.push_back(static_cast<int>(count));
    curve.trustworthiness.push_back(score(sum.false_ranks));
    curve.continuity.push_back(score(sum.torn_ranks));
    curve.neighbors_kept.push_back(kept);
    curve.r_nx.push_back(rescale_overlap(kept, size, k));
  }
  curve.r_nx_area /= weights;
  return curve;
}

}  // namespace truemap
