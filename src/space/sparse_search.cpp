// Nearest neighbours of sparse rows, through an impact-ordered inverted index. The rule that shares
// a row's effort among its features, and the trial that sets the effort, are our own.

#include "space/sparse_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "kernels/scans.hpp"
#include "space/cells.hpp"
#include "space/nearest.hpp"
#include "space/row_scan.hpp"
#include "space/sparse_columns.hpp"

namespace truemap {
namespace {

/// The entries of the index that a point reads, for each neighbour that it wants.
constexpr std::size_t kLeastEffort = 16;
constexpr std::size_t kMostEffort = 512;

/// Small enough that sums of products stay finite as floats.
float roughly(double value) { return static_cast<float>(std::clamp(value, -1e14, 1e14)); }

/// For each feature the points that have it, first those of which it makes up the most.
class ImpactIndex {
 public:
  struct Holder {
    Index point;
    /// What the feature adds to the point's own sum, as a share of it.
    float impact;
    float own;
    float value;
  };

  ImpactIndex(const SparseRows& rows, std::span<const Index> points, Run& run)
      : table_(rows, points), starts_(table_.size() + 2) {
    for (const Index row : points) {
      for (const Index slot : rows.all(row).slots) ++starts_[table_.place_of(slot) + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    holders_.resize(starts_.back());
    for (Index point = 0; point < points.size(); ++point) {
      if (point % 4096 == 0) run.poll();
      const auto [slots, values] = rows.all(points[point]);
      for (std::size_t i = 0; i < slots.size(); ++i) {
        const double own = rows.own(points[point]);
        const double impact = rows.alone(values[i]) / std::max(own, 1e-300);
        holders_[starts_[table_.place_of(slots[i]) + 1]++] = {point, static_cast<float>(impact),
                                                              roughly(own), roughly(values[i])};
      }
    }
    const Chunks chunks{table_.size(), 16};
    run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
      for (std::size_t place = chunks.begin(chunk); place < chunks.end(chunk); ++place) {
        std::stable_sort(holders_.data() + starts_[place], holders_.data() + starts_[place + 1],
                         [](const Holder& a, const Holder& b) { return a.impact > b.impact; });
      }
    });
  }

  std::span<const Holder> of(Index slot) const {
    const std::size_t place = table_.place_of(slot);
    return {holders_.data() + starts_[place], holders_.data() + starts_[place + 1]};
  }

 private:
  FeatureTable table_;
  std::vector<std::size_t> starts_;
  std::vector<Holder> holders_;
};

void copy_shortlist(const kernels::Shortlist& list, std::span<Link> links) {
  for (std::size_t j = 0; j < links.size(); ++j) links[j] = {list.distances[j], list.points[j]};
}

/// Sums a part of each overlap from the index, and measures the points that look nearest by it.
class FeatureSearch {
 public:
  struct Scratch {
    explicit Scratch(std::size_t size) : overlaps(size), met(size + 1), own_of_met(size + 1) {}

    /// 0 for a point that has not been met. No other array is visited in random order.
    std::vector<float> overlaps;
    std::vector<Index> met;
    std::vector<float> own_of_met;
    std::vector<float> guesses;
    std::vector<float> minima;
    std::vector<Index> candidates;
  };

  FeatureSearch(const Distances& distances, const SparseRows& rows, std::vector<Index> points,
                std::size_t k, Run& run)
      : distances_(distances),
        rows_(rows),
        points_(std::move(points)),
        index_(rows, points_, run),
        shortest_(index_range(0, points_.size())) {
    for (const Index row : points_) own_.push_back(rows.own(row));
    std::ranges::stable_sort(shortest_, {}, [&](Index point) { return own_[point]; });
    shortest_.resize(std::min(k, shortest_.size()));
  }

  /// `effort` is how many entries of the index it reads.
  void find(Index point, std::size_t effort, std::span<Link> links, Scratch& scratch) const {
    constexpr std::size_t kReadForEachMeasured = 16;
    choose(point, meet(point, effort, scratch), links.size() + effort / kReadForEachMeasured,
           scratch);
    std::vector<float>& measured = scratch.guesses;
    measured.assign(round_up(scratch.candidates.size(), kWidestVector), kUnknown);
    distances_.list(point, scratch.candidates, measured.data());
    NearestSoFar nearest(1, links.size());
    kernels::offer(nearest.list(0), measured, scratch.candidates.data());
    copy_shortlist(nearest.list(0), links);
  }

 private:
  /// Each feature gets its share of the effort. Rare ones come first, and leave what they spare.
  std::span<const Index> meet(Index point, std::size_t effort, Scratch& scratch) const {
    std::size_t count = 0;
    const auto add = [&, overlaps = scratch.overlaps.data(), met = scratch.met.data(),
                      own_of_met = scratch.own_of_met.data()](Index other, float own,
                                                              double overlap) {
      const float before = overlaps[other];
      const float sum = before + static_cast<float>(overlap);
      overlaps[other] = sum == 0 ? std::numeric_limits<float>::min() : sum;
      met[count] = other;
      own_of_met[count] = own;
      count += std::bit_cast<std::uint32_t>(before) == 0 ? 1 : 0;
    };
    const SparseRows::Entries row = rows_.all(points_[point]);
    double weight_left = own_[point];
    add(point, roughly(weight_left), roughly(weight_left));
    rows_.with_term([&](auto term) {
      for (std::size_t i = 0; i < row.slots.size(); ++i) {
        const float rough = roughly(row.values[i]);
        const double weight = rows_.alone(row.values[i]);
        const double share = weight < weight_left ? weight / weight_left : 1;
        const auto holders = index_.of(row.slots[i]);
        const std::size_t read =
            std::min(holders.size(), static_cast<std::size_t>(share * static_cast<double>(effort)));
        for (const ImpactIndex::Holder& holder : holders.first(read)) {
          add(holder.point, holder.own, kernels::overlap_of<term()>(rough, holder.value));
        }
        effort -= read;
        weight_left -= weight;
      }
    });
    // Of the rows that share nothing with it, these are the nearest.
    for (const Index other : shortest_) add(other, roughly(own_[other]), 0);
    return {scratch.met.data(), count};
  }

  /// Lists about `wanted` of `met` as the candidates, and clears the sums.
  void choose(Index point, std::span<const Index> met, std::size_t wanted, Scratch& scratch) const {
    const bool is_share = rows_.formula().finish == kernels::Finish::OverTotals ||
                          rows_.formula().finish == kernels::Finish::OverUnion;
    scratch.guesses.assign(met.size() + kWidestVector, kUnknown);
    const float own = roughly(own_[point]);
    for (std::size_t i = 0; i < met.size(); ++i) {
      const float parts = own + scratch.own_of_met[i];
      const float sum = parts - 2 * std::exchange(scratch.overlaps[met[i]], 0.0F);
      scratch.guesses[i] = is_share && sum > 0 ? sum / parts : sum;
    }
    const std::span guesses(scratch.guesses.data(), met.size());
    const float bound =
        met.size() > wanted ? bound_on_nearest(guesses, wanted, scratch.minima) : kUnknown;
    scratch.candidates.resize(met.size() + kWidestVector);
    const std::size_t count =
        kernels::select_between(guesses, -kUnknown, std::nextafter(bound, kUnknown), guesses.data(),
                                scratch.candidates.data());
    scratch.candidates.resize(count);
    for (Index& candidate : scratch.candidates) candidate = met[candidate];
  }

  const Distances& distances_;
  const SparseRows& rows_;
  std::vector<Index> points_;
  ImpactIndex index_;
  std::vector<double> own_;
  std::vector<Index> shortest_;
};

/// The nearest of the first `count` points, by their distances to all.
Links scan_for_nearest(const Distances& distances, std::size_t count, std::size_t k, Run& run) {
  const std::vector<Index> all = index_range(0, distances.size());
  Links links{k, std::vector<Link>(count * k), all};
  RowScan scan(distances, run);
  const Chunks chunks = scan.batches(count);
  run.parallel_stage(
      "Finding neighbours", chunks.count(), [&](std::size_t chunk, std::size_t worker) {
        const auto batch = chunks.of(all, chunk);
        scan.fill(batch, worker);
        NearestSoFar nearest(batch.size(), k);
        for (std::size_t i = 0; i < batch.size(); ++i) {
          const std::span row(scan.row(i, worker), round_up(all.size(), kWidestVector));
          row[batch[i]] = 0;
          kernels::offer(nearest.list(i), row, all.data());
          copy_shortlist(nearest.list(i), links.of(batch[i]));
        }
      });
  return links;
}

/// The share of `truth` that the search finds, where a tie is as good.
double recall_of(const FeatureSearch& search, std::size_t effort, const Links& truth, Run& run) {
  FeatureSearch::Scratch scratch(truth.locality_order.size());
  std::vector<Link> found(truth.k);
  std::size_t hits = 0;
  for (Index point = 0; point < truth.entries.size() / truth.k; ++point) {
    run.poll();
    search.find(point, effort, found, scratch);
    for (const Link& link : found) hits += link.distance <= truth.of(point).back().distance ? 1 : 0;
  }
  return static_cast<double>(hits) / static_cast<double>(truth.entries.size());
}

/// The same for all points. Where rows share much, it pays to compute each distance only once.
Links scan_all_pairs(const Distances& distances, double shared, std::size_t k, Run& run) {
  constexpr double kMuchShared = 4;
  const std::size_t size = distances.size();
  if (shared < kMuchShared) return scan_for_nearest(distances, size, k, run);
  const NeighborLists lists = find_all_nearest(distances, k - 1, run);
  Links links{k, {}, index_range(0, size)};
  links.entries.reserve(size * k);
  for (Index point = 0; point < size; ++point) {
    links.entries.push_back({0, point});
    for (const Neighbor& other : lists.of(point)) {
      links.entries.push_back({static_cast<float>(other.distance), other.row});
    }
  }
  return links;
}

struct Filling {
  /// The mean number of features that a row has, and that two rows share.
  double entries = 0;
  double shared = 0;
};

Filling filling_of(const SparseRows& rows, std::span<const Index> points) {
  const FeatureTable table(rows, points);
  std::vector<Index> holders(table.size());
  Filling sums;
  for (const Index row : points) {
    for (const Index slot : rows.all(row).slots) {
      sums.entries += 1;
      sums.shared += 2.0 * holders[table.place_of(slot)]++;
    }
  }
  const auto size = static_cast<double>(points.size());
  return {sums.entries / size, sums.shared / (size * size)};
}

Links search_all(const FeatureSearch& search, std::size_t effort, std::size_t size, std::size_t k,
                 Run& run) {
  Links links{k, std::vector<Link>(size * k), index_range(0, size)};
  PerWorker<FeatureSearch::Scratch> scratch(run);
  const Chunks chunks{size, 64};
  run.parallel_stage("Finding neighbours", chunks.count(),
                     [&](std::size_t chunk, std::size_t worker) {
                       for (const Index point : chunks.of(links.locality_order, chunk)) {
                         search.find(point, effort, links.of(point), scratch.get(worker, size));
                       }
                     });
  return links;
}

/// With the least effort that finds nearly all neighbours of a few points. If there is none up to
/// `most`, with the greatest where that finds the share `tolerable`.
std::optional<Links> search_after_trial(const FeatureSearch& search, const Distances& distances,
                                        std::size_t k, std::size_t most, double tolerable,
                                        Run& run) {
  constexpr std::size_t kTried = 256;
  constexpr double kNearlyAll = 0.975;
  const Links truth = scan_for_nearest(distances, std::min(kTried, distances.size()), k, run);
  for (std::size_t effort = kLeastEffort * k;; effort = std::min(most, effort * 3 / 2)) {
    const double recall = recall_of(search, effort, truth, run);
    if (recall >= kNearlyAll || (effort >= most && recall >= tolerable)) {
      return search_all(search, effort, distances.size(), k, run);
    }
    if (effort >= most) return std::nullopt;
  }
}

}  // namespace

std::optional<Links> search_by_features(const Distances& distances, std::size_t k, Run& run) {
  const std::size_t size = distances.size();
  std::vector<Index> points = index_range(0, size);
  const SparseRows* rows = distances.sparse_rows(points);
  if (rows == nullptr || k < 2 || k >= size) return std::nullopt;

  // The effort that takes as long as measuring all pairs, by rough costs in nanoseconds.
  const auto [entries, shared] = filling_of(*rows, points);
  const auto as_scan =
      static_cast<std::size_t>(static_cast<double>(size) * (0.8 + shared / 4) / (12 + entries / 6));
  if (as_scan <= kLeastEffort * k) return scan_all_pairs(distances, shared, k, run);
  // Where a scan is too dear, NN-descent can add what the index misses, unless that is too much.
  const bool may_scan = as_scan <= kMostEffort * k;
  const FeatureSearch search(distances, *rows, std::move(points), k, run);
  auto links = search_after_trial(search, distances, k, std::min(as_scan, kMostEffort * k),
                                  may_scan ? 1 : 0.7, run);
  if (!links && may_scan) return scan_all_pairs(distances, shared, k, run);
  return links;
}

}  // namespace truemap
