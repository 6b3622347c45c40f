// Ranks and pressures from neighbour lists and a stratified sample: our own estimator.

#include "diagnose/point_estimates.hpp"

#include <algorithm>
#include <cmath>

#include "base/buffer.hpp"
#include "base/plan.hpp"
#include "base/random.hpp"
#include "base/squared.hpp"
#include "base/thresholds.hpp"
#include "diagnose/sampled_pressure.hpp"
#include "kernels/scans.hpp"
#include "space/kd_tree.hpp"

namespace truemap {
namespace {

constexpr std::size_t kEstimatedAtOnce = 16;

/// What one point sees of one space: its list, and the landmarks beyond it.
class RankEstimator {
 public:
  RankEstimator(const Distances& distances, std::span<const Index> landmarks)
      : distances_(distances),
        width_(round_up(landmarks.size(), kernels::kStrip)),
        stands_for_(static_cast<double>(distances.size()) / static_cast<double>(landmarks.size())),
        rows_(kEstimatedAtOnce * (width_ + kWidestVector), kUnknown),
        selected_(width_ + 2 * kWidestVector),
        places_(selected_.size()) {}

  void measure(const Columns& landmarks, std::span<const Index> points) {
    landmarks.tile(points, 0, width_, rows_.data(), width_ + kWidestVector);
  }

  /// Turns to one of the measured points, and measures it against the other space's list.
  void look_from(Index point, std::size_t position, std::span<const Neighbor> own,
                 std::span<const Neighbor> others) {
    row_ = {&rows_[position * (width_ + kWidestVector)], width_};
    list_ = own;
    while (list_.size() > 1 && !list_.back().known()) list_ = list_.first(list_.size() - 1);
    others_.clear();
    for (const Neighbor& other : others) others_.push_back(other.row);
    to_others_.resize(others.size());
    distances_.list(point, others_, to_others_.data());
  }

  std::span<const Neighbor> list() const { return list_; }
  /// How many of the list the landmarks do not stand for.
  std::size_t unsampled() const {
    const auto end = std::ranges::lower_bound(list_, sampled_from(list_), {}, &Neighbor::distance);
    return static_cast<std::size_t>(end - list_.begin());
  }
  std::span<const float> to_landmarks() const { return row_; }
  float to_other(std::size_t place) const { return to_others_[place]; }
  double stands_for() const { return stands_for_; }

  /// The places of the landmarks that lie beyond the list but within `radius`.
  std::span<const Index> landmarks_within(double radius) {
    return {places_.data(),
            select(sampled_from(list_), static_cast<float>(std::min(radius, 1e38)))};
  }

  /// Of the other space's first `k`.
  const std::vector<Index>& ranks(std::size_t k) {
    const float farthest =
        *std::max_element(to_others_.begin(), to_others_.begin() + static_cast<std::ptrdiff_t>(k));
    const std::size_t count = select(sampled_from(list_), just_above(farthest));
    const double dimension = local_dimension();
    ranks_.clear();
    for (std::size_t place = 0; place < k; ++place) {
      const auto listed = std::ranges::find(list_, others_[place], &Neighbor::row);
      const double rank = listed != list_.end() ? static_cast<double>(listed - list_.begin() + 1)
                                                : rank_beyond(to_others_[place],
                                                              {selected_.data(), count}, dimension);
      ranks_.push_back(
          static_cast<Index>(std::min(rank, static_cast<double>(distances_.size() - 1))));
    }
    return ranks_;
  }

 private:
  static float just_above(float distance) { return distance * (1 + kSameDistance) + 1e-37F; }

  std::size_t select(float low, float high) {
    const std::size_t count =
        low < high ? kernels::select_between(row_, low, high, selected_.data(), places_.data()) : 0;
    std::fill_n(&selected_[count], kWidestVector, kUnknown);
    return count;
  }

  /// The power of the distance by which the rank grows over the list's second half. Not finite
  /// where distances are tied.
  double local_dimension() const {
    const std::size_t half = (list_.size() + 1) / 2;
    return std::log(static_cast<double>(list_.size()) / static_cast<double>(half)) /
           std::log(list_.back().distance / list_[half - 1].distance);
  }

  /// Few landmarks fall just beyond the list, so their count is weighed against a guess from the
  /// list's own growth, which is worth one landmark.
  double rank_beyond(float distance, std::span<const float> beyond, double dimension) const {
    const auto counts =
        kernels::count_below(beyond, distance * (1 - kSameDistance), just_above(distance));
    const double counted = static_cast<double>(counts.low + counts.high) / 2;
    const auto listed = static_cast<double>(list_.size());
    const double guess = listed * (std::pow(distance / list_.back().distance, dimension) - 1);
    const double between =
        guess > 0 ? (counted + 1) / (1 / guess + 1 / stands_for_) : counted * stands_for_;
    return listed + 1 + between;
  }

  const Distances& distances_;
  std::size_t width_;
  double stands_for_;
  FloatBuffer rows_;
  std::span<const float> row_;
  std::span<const Neighbor> list_;
  std::vector<Index> others_;
  std::vector<float> to_others_;
  std::vector<float> selected_;
  std::vector<Index> places_;
  std::vector<Index> ranks_;
};

class PointEstimator {
 public:
  PointEstimator(const Spaces& spaces, const NearestInBoth& nearest,
                 const parts::Calibration& calibration, std::span<const Index> landmarks)
      : data(spaces.data, landmarks),
        map(spaces.map, landmarks),
        nearest_(nearest),
        size_(spaces.data.size()),
        k_(static_cast<std::size_t>(calibration.k)),
        sigma_(calibration.sigma),
        d_unit_(spaces.data.unit()),
        e_unit_(spaces.map.unit() * calibration.scale) {}

  void estimate(Index point, std::size_t position, std::span<double> sums) {
    nearest_.map.of(point, in_map_);
    data.look_from(point, position, nearest_.data.of(point), in_map_);
    map.look_from(point, position, in_map_, nearest_.data.of(point));
    rank(data, map, &RankedPoint::data_rank, &RankedPoint::map_rank, neighbors.true_neighbors);
    rank(map, data, &RankedPoint::map_rank, &RankedPoint::data_rank, neighbors.map_neighbors);
    neighbors.tied_in_data = ends_in_tie(data.list());
    neighbors.tied_in_map = ends_in_tie(map.list());
    add_ranks(neighbors, static_cast<Index>(k_), sums);
    add_pressures(sums);

    constexpr std::size_t kEnoughForSammon = 512;
    const auto d = data.to_landmarks().first(std::min(kEnoughForSammon, size_));
    add_sammon(d, map.to_landmarks().data(),
               static_cast<double>(size_ - 1 - point) / static_cast<double>(d.size()), sums);
  }

  RankEstimator data;
  RankEstimator map;
  RankedNeighbors neighbors;

 private:
  bool ends_in_tie(std::span<const Neighbor> list) const {
    return list.size() > k_ && list[k_].distance == list[k_ - 1].distance;
  }

  void rank(const RankEstimator& own, RankEstimator& other, Index RankedPoint::* own_rank,
            Index RankedPoint::* other_rank, std::vector<RankedPoint>& ranked) const {
    ranked.resize(std::min(k_, own.list().size()));
    const std::vector<Index>& ranks = other.ranks(ranked.size());
    for (Index place = 0; place < ranked.size(); ++place) {
      ranked[place].row = own.list()[place].row;
      ranked[place].*own_rank = place + 1;
      ranked[place].*other_rank = ranks[place];
    }
  }

  void add_pressures(std::span<double> sums) {
    const auto add_torn = [&](double d, double e, double weight) {
      const double strain = weight * squared(d * d_unit_ - e * e_unit_);
      sums[kTearPressure] += d * d_unit_ < sigma_ ? strain : 0;
      sums[kEitherPressure] += d * d_unit_ < sigma_ && e * e_unit_ >= sigma_ ? strain : 0;
    };
    for (std::size_t i = 0, count = data.unsampled(); i < count; ++i) {
      add_torn(data.list()[i].distance, map.to_other(i), 1);
    }
    for (std::size_t i = 0, count = map.unsampled(); i < count; ++i) {
      const double e = map.list()[i].distance * e_unit_;
      if (e < sigma_) sums[kFalsePressure] += squared(data.to_other(i) * d_unit_ - e);
    }
    const auto d = data.to_landmarks();
    const auto e = map.to_landmarks();
    for (const Index at : data.landmarks_within(sigma_ / d_unit_)) {
      add_torn(d[at], e[at], data.stands_for());
    }
    sums[kEitherPressure] += sums[kFalsePressure];
  }

  const NearestInBoth& nearest_;
  std::vector<Neighbor> in_map_;
  std::size_t size_;
  std::size_t k_;
  double sigma_;
  double d_unit_;
  double e_unit_;
};

/// Random points, spread over the map as all points are. `unit` is its distances'.
std::vector<Index> choose_landmarks(const Matrix& map, double unit, Run& run) {
  const std::size_t count = std::min(map.rows, thresholds().score_landmarks);
  const KdTree tree(narrowed(map, unit), map.rows / count, run);
  Random random(run.seed(), map.rows + 1);
  std::vector<Index> landmarks(count);
  for (std::size_t share = 0; share < count; ++share) {
    landmarks[share] = tree.order()[random.within_share(share, count, map.rows)];
  }
  random.shuffle(landmarks);
  return landmarks;
}

}  // namespace

Matrix estimate_points(const Spaces& spaces, const Matrix& map, const NearestInBoth& nearest,
                       const parts::Calibration& calibration, Diagnosis* lists, Run& run) {
  const std::size_t size = spaces.data.size();
  constexpr double kForPressures = 0.27;
  Plan plan(run, Plan::Of::Step, 1);
  plan.next(1 - kForPressures);
  const std::vector<Index> landmarks = choose_landmarks(map, spaces.map.unit(), run);
  const auto in_data = spaces.data.columns(landmarks);
  const auto in_map = spaces.map.columns(landmarks);

  Matrix sums(size, kPointSums);
  PerWorker<PointEstimator> estimators(run);
  const Chunks chunks{size, kEstimatedAtOnce};
  run.parallel_stage("Estimating", chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    PointEstimator& estimator = estimators.get(worker, spaces, nearest, calibration, landmarks);
    const std::vector<Index> points = index_range(chunks.begin(chunk), chunks.end(chunk));
    estimator.data.measure(*in_data, points);
    estimator.map.measure(*in_map, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      estimator.estimate(points[i], i, sums.row(points[i]));
      if (lists != nullptr) keep_lists(points[i], estimator.neighbors, *lists);
    }
  });
  plan.next(kForPressures);
  add_sampled_pressure(spaces, map, nearest.map, calibration, sums, run);
  return sums;
}

}  // namespace truemap
