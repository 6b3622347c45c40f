// Ranks by interpolation between quantiles of the distances from each point: our own method.

#include "space/rank_tables.hpp"

#include <cmath>

#include "base/random.hpp"
#include "base/thresholds.hpp"
#include "kernels/scans.hpp"

namespace truemap {
namespace {

using kernels::kKnots;

struct OrderStatistic {
  float rank;
  float distance;
};

/// Finds a few ranks in a row, without sorting it.
class RankSelector {
 public:
  explicit RankSelector(std::size_t width) : positions_(width + kWidestVector) {}

  /// Farthest first. Overwrites `row`, which is padded as the scans need it.
  std::vector<OrderStatistic>& select(float* row, std::size_t count, float stands_for) {
    // Fewer of a sample tell too little.
    const std::size_t fewest = stands_for > 1 ? 5 : 1;
    found_.clear();
    count = keep_below(row, count, kUnknown);
    // The row is in random order. The greatest of many is near the top, and of few a bit lower.
    for (std::size_t looked_at = 64; count >= fewest; looked_at = 5) {
      const float pivot = *std::max_element(row, row + std::min(count, looked_at));
      count = keep_below(row, count, pivot);
      if (count + 1 >= fewest)
        found_.push_back({static_cast<float>(count + 1) * stands_for, pivot});
    }
    return found_;
  }

 private:
  std::size_t keep_below(float* row, std::size_t count, float limit) {
    count = kernels::select_between({row, count}, 0, limit, row, positions_.data());
    std::fill_n(row + count, kWidestVector, kUnknown);
    return count;
  }

  std::vector<Index> positions_;
  std::vector<OrderStatistic> found_;
};

/// Counts grow as a power of the distance, so that is the curve between two order statistics.
float distance_between(const OrderStatistic& near, const OrderStatistic& far, float rank) {
  if (rank >= far.rank) return far.distance;
  const float share = std::log(rank / near.rank) / std::log(far.rank / near.rank);
  return near.distance > 0 ? near.distance * std::pow(far.distance / near.distance, share)
                           : share * far.distance;
}

/// Fills the knots after the first `known`, and uses up the order statistics.
void continue_table(float* table, std::size_t known, std::span<const float> ranks,
                    std::vector<OrderStatistic>& left) {
  // A user's graph may list fewer than `kListed`.
  while (!(table[known - 1] < kUnknown)) --known;
  OrderStatistic near{std::max(ranks[known - 1], 0.5F), table[known - 1]};
  for (std::size_t knot = known; knot < kKnots; ++knot) {
    for (; !left.empty() && left.back().rank <= ranks[knot]; left.pop_back()) {
      if (left.back().rank > near.rank) near = left.back();
    }
    table[knot] =
        std::max(table[knot - 1],
                 left.empty() ? near.distance : distance_between(near, left.back(), ranks[knot]));
  }
}

}  // namespace

RankTables::RankTables(std::size_t points)
    : ranks_{0, 1, 2, 4, 8, 13, kListed}, knots_(points * kKnots, 0) {
  const auto last = static_cast<float>(points - 1);
  // Equal factors up to half of all points. From there on the counts level off.
  const auto steps = static_cast<float>(kKnots - kListedKnots - 2);
  const float factor = std::pow(std::max(last / 2 / kListed, 1.0F), 1 / steps);
  for (std::size_t knot = kListedKnots; knot + 2 < kKnots; ++knot) {
    ranks_[knot] = ranks_[knot - 1] * factor;
  }
  ranks_[kKnots - 2] = std::max(0.8F * last, ranks_[kKnots - 3]);
  ranks_[kKnots - 1] = last;
  for (std::size_t knot = 0; knot < kKnots; ++knot) {
    ranks_[knot] = std::min(ranks_[knot], last);
    roots_[knot] = std::sqrt(ranks_[knot]);
  }
}

void RankTables::set_far(const Distances& distances, std::span<const Index> points, double unit,
                         Run& run) {
  constexpr std::size_t kRowsAtOnce = 16;
  const std::size_t count = std::min(distances.size(), thresholds().rank_sample);
  std::vector<Index> sample = Random(0).permutation(distances.size());
  std::vector<Index> places(sample.size());
  for (Index place = 0; place < sample.size(); ++place) places[sample[place]] = place;
  const auto columns = distances.columns(std::span(sample).first(count));
  const float stands_for = static_cast<float>(distances.size()) / static_cast<float>(count);
  const auto scale = static_cast<float>(distances.unit() / unit);
  const std::size_t width = round_up(count, kernels::kStrip);
  const std::size_t stride = width + kWidestVector;

  PerWorker<RankSelector> selectors(run);
  PerWorker<FloatBuffer> tiles(run);
  const Chunks chunks{points.size(), kRowsAtOnce};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    float* row = tiles.get(worker, kRowsAtOnce * stride, kUnknown).data();
    columns->tile(chunks.of(points, chunk), 0, width, row, stride);
    for (const Index point : chunks.of(points, chunk)) {
      if (places[point] < count) row[places[point]] = kUnknown;
      std::fill(row + count, row + stride, kUnknown);
      std::vector<OrderStatistic>& left =
          selectors.get(worker, width).select(row, count, stands_for);
      for (OrderStatistic& statistic : left) statistic.distance *= scale;
      continue_table(of(point), kListedKnots, ranks_, left);
      row += stride;
    }
  });
}

void RankTables::copy_far(Index from, Index point) {
  for (std::size_t knot = kListedKnots; knot < kKnots; ++knot) {
    of(point)[knot] = std::max(of(point)[knot - 1], of(from)[knot]);
  }
}

RankTables rank_tables(const Distances& distances, const NeighborLists& nearest, Run& run) {
  run.begin("Ranking distances");
  RankTables tables(distances.size());
  const std::vector<Index> all = index_range(0, distances.size());
  for (const Index point : all) {
    tables.set_nearest(
        point, [&](std::size_t i) { return static_cast<float>(nearest.of(point)[i].distance); });
  }
  tables.set_far(distances, all, distances.unit(), run);
  return tables;
}

}  // namespace truemap
