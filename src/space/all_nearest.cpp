// Exact k nearest neighbours (kNN) by brute force, over tiles of the distance matrix.

#include <algorithm>
#include <array>
#include <mutex>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "kernels/scans.hpp"
#include "space/nearest.hpp"

namespace truemap {
namespace {

constexpr std::size_t kSide = 256;
// A tile's rows are followed by the padding that the scans need.
constexpr std::size_t kStride = kSide + kWidestVector;

struct Candidate {
  float distance;
  Index row;
};

/// For each point, all seen so far that may be among its k nearest, by their float distances.
class Shortlists {
 public:
  Shortlists(const Distances& distances, std::span<const Index> points, std::size_t k)
      : distances_(distances),
        points_(points),
        k_(k),
        room_(2 * k + 8),
        candidates_(points.size() * room_),
        counts_(points.size()),
        tolerances_(points.size()),
        limits_(round_up(points.size(), kSide), 0) {}

  /// Nothing at or beyond its limit can join a point's list.
  const float* limits(std::size_t first_position) const { return &limits_.data()[first_position]; }

  /// Opens the list, given k other points within `distance`.
  void open(std::size_t position, float distance) {
    tolerances_[position] = distances_.tolerance(points_[position]);
    limits_[position] = limit_for(position, distance);
  }

  void offer(std::size_t position, const Candidate& candidate) {
    if (candidate.distance >= limits_[position]) return;
    candidates_[position * room_ + counts_[position]++] = candidate;
    if (counts_[position] < room_) return;
    shorten(position);
    // Too many ties to carry along.
    if (counts_[position] > room_ - k_ / 2 - 2) limits_[position] = kGivenUp;
  }

  /// Returns false for a list that was given up.
  bool settle(std::size_t position, std::span<Neighbor> nearest, std::vector<Neighbor>& scratch) {
    if (limits_[position] == kGivenUp) return false;
    if (counts_[position] > k_) shorten(position);
    scratch.clear();
    for (const Candidate& candidate : list_of(position)) {
      scratch.push_back({distances_.exact(points_[position], candidate.row), candidate.row});
    }
    std::ranges::partial_sort_copy(scratch, nearest);
    return true;
  }

 private:
  static constexpr float kGivenUp = -1;

  std::span<Candidate> list_of(std::size_t position) {
    return {&candidates_[position * room_], counts_[position]};
  }

  /// Both the k-th float and another's may be off, and the limit is rounded too.
  float limit_for(std::size_t position, float distance) const {
    return static_cast<float>(distance + 4 * tolerances_[position].at(distance));
  }

  void shorten(std::size_t position) {
    const auto list = list_of(position);
    const auto last = list.begin() + static_cast<std::ptrdiff_t>(k_ - 1);
    std::ranges::nth_element(list, last, {}, &Candidate::distance);
    const float limit = limits_[position] = limit_for(position, last->distance);
    const auto too_far = [&](const Candidate& candidate) { return candidate.distance >= limit; };
    counts_[position] =
        static_cast<Index>(std::remove_if(last, list.end(), too_far) - list.begin());
  }

  const Distances& distances_;
  std::span<const Index> points_;
  std::size_t k_;
  std::size_t room_;
  std::vector<Candidate> candidates_;
  std::vector<Index> counts_;
  std::vector<Tolerance> tolerances_;
  FloatBuffer limits_;
};

/// Each tile serves its rows and its columns. The order in which threads get to a list changes what
/// it holds on the way, but never who is nearest in the end.
class BruteForceSearch {
 public:
  BruteForceSearch(const Distances& distances, std::size_t k, Run& run)
      // In random order the limits tighten fast, however the rows are sorted.
      : points_(Random(0).permutation(distances.size())),
        columns_(distances.columns(points_)),
        blocks_{points_.size(), kSide},
        k_(k),
        lists_(distances, points_, k),
        locks_(blocks_.count()),
        scratch_(run),
        run_(run) {}

  /// Returns the points that it has left unsettled.
  std::vector<Index> fill(NeighborLists& found) {
    const std::size_t count = blocks_.count();
    run_.parallel_for(count, [&](std::size_t block, std::size_t worker) {
      search_within(block, scratch_.get(worker));
    });
    // Each block with the next, then with the one after that, half way round the ring.
    run_.parallel_stage(
        "Finding neighbours", count * (count - 1) / 2, [&](std::size_t tile, std::size_t worker) {
          const std::size_t first = tile % count;
          search_between(first, (first + 1 + tile / count) % count, scratch_.get(worker));
        });
    std::vector<char> settled(points_.size());
    run_.parallel_for(count, [&](std::size_t block, std::size_t) {
      std::vector<Neighbor> scratch;
      for (std::size_t at = blocks_.begin(block); at < blocks_.end(block); ++at) {
        const auto nearest = std::span(found.entries).subspan(points_[at] * k_, k_);
        settled[points_[at]] = lists_.settle(at, nearest, scratch) ? 1 : 0;
      }
    });
    std::vector<Index> unsettled = index_range(0, points_.size());
    std::erase_if(unsettled, [&](Index row) { return settled[row] != 0; });
    return unsettled;
  }

 private:
  struct Scratch {
    FloatBuffer tile{kSide * kStride, kUnknown};
  };

  void compute(std::size_t first, std::size_t second, Scratch& scratch) const {
    columns_->tile(blocks_.of(points_, first), blocks_.begin(second), kSide, scratch.tile.data(),
                   kStride);
  }

  void search_within(std::size_t block, Scratch& scratch) {
    compute(block, block, scratch);
    std::vector<float> minima;
    for (std::size_t r = 0; r < blocks_.length(block); ++r) {
      const std::span row(&scratch.tile[r * kStride], kSide);
      row[r] = kUnknown;
      const std::size_t position = blocks_.begin(block) + r;
      lists_.open(position, bound_on_nearest(row, k_, minima));
      for (std::size_t c = 0; c < blocks_.length(block); ++c) {
        lists_.offer(position, {row[c], points_[blocks_.begin(block) + c]});
      }
    }
  }

  void search_between(std::size_t first, std::size_t second, Scratch& scratch) {
    compute(first, second, scratch);
    const std::scoped_lock lock(locks_[first], locks_[second]);
    std::array<Index, kStride> passed{};
    for (std::size_t r = 0; r < blocks_.length(first); ++r) {
      const std::span row(&scratch.tile[r * kStride], kSide);
      const std::size_t position = blocks_.begin(first) + r;
      const std::size_t count = kernels::find_below_either(
          row, *lists_.limits(position), lists_.limits(blocks_.begin(second)), passed.data());
      for (const Index c : std::span(passed).first(count)) {
        const std::size_t other = blocks_.begin(second) + c;
        lists_.offer(position, {row[c], points_[other]});
        lists_.offer(other, {row[c], points_[position]});
      }
    }
  }

  std::vector<Index> points_;
  std::unique_ptr<Columns> columns_;
  Chunks blocks_;
  std::size_t k_;
  Shortlists lists_;
  std::vector<std::mutex> locks_;
  PerWorker<Scratch> scratch_;
  Run& run_;
};

}  // namespace

NeighborLists find_all_nearest(const Distances& distances, std::size_t k, Run& run) {
  NeighborLists found(distances.size(), k);
  const std::vector<Index> unsettled = BruteForceSearch(distances, k, run).fill(found);
  if (unsettled.empty()) return found;
  const NeighborLists rest = find_nearest(distances, unsettled, k, run);
  for (std::size_t i = 0; i < unsettled.size(); ++i) {
    std::ranges::copy(rest.of(i), &found.entries[unsettled[i] * k]);
  }
  return found;
}

}  // namespace truemap
