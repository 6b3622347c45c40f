#include "space/cell_index.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"
#include "kernels/shortlist.hpp"

namespace truemap {
namespace {

constexpr std::size_t kPointsPerPivot = 96;
// Each point is measured against all pivots, so this keeps the time to build linear.
constexpr std::size_t kMostPivots = 1024;
constexpr std::size_t kProbes = 16;
constexpr std::size_t kTiledRows = 16;

/// A shortlist for each of some rows.
class NearestSoFar {
 public:
  NearestSoFar(std::size_t rows, std::size_t k)
      : k_(k),
        stride_(round_up(k, kWidestVector)),
        distances_(rows * stride_, kUnknown),
        points_(rows * stride_) {}

  void offer(std::size_t row, std::span<const float> distances, const Index* points) {
    kernels::offer({&distances_[row * stride_], &points_[row * stride_], k_}, distances, points);
  }

  std::vector<Neighbor> of(std::size_t row) const {
    std::vector<Neighbor> found;
    found.reserve(k_);
    for (std::size_t at = row * stride_; found.size() < k_ && distances_[at] < kUnknown; ++at) {
      found.push_back({distances_[at], points_[at]});
    }
    return found;
  }

 private:
  std::size_t k_;
  std::size_t stride_;
  FloatBuffer distances_;
  std::vector<Index> points_;
};

/// `fill(some, out)` gives the distances from some of the rows to all pivots.
template <class Fill>
NearestSoFar nearest_pivots(std::span<const Index> rows, std::span<const Index> numbers,
                            std::size_t k, Fill fill) {
  NearestSoFar found(rows.size(), k);
  FloatBuffer tile((kTiledRows + 1) * numbers.size());
  const Chunks batches{rows.size(), kTiledRows};
  for (std::size_t batch = 0; batch < batches.count(); ++batch) {
    fill(batches.of(rows, batch), tile.data());
    for (std::size_t i = 0; i < batches.length(batch); ++i) {
      found.offer(batches.begin(batch) + i, {&tile[i * numbers.size()], numbers.size()},
                  numbers.data());
    }
  }
  return found;
}

}  // namespace

CellIndex::CellIndex(const Distances& hosts, Run& run) {
  std::vector<Index> pivots = Random(0).permutation(hosts.size());
  pivots.resize(std::clamp<std::size_t>(hosts.size() / kPointsPerPivot, 1, kMostPivots));
  pivots_ = hosts.columns(pivots);
  numbers_ = index_range(0, round_up(pivots.size(), kernels::kStrip));

  std::vector<Index> homes(hosts.size());
  const Chunks chunks{hosts.size(), 512};
  run.parallel_stage("Indexing", chunks.count(), [&](std::size_t chunk, std::size_t) {
    const std::vector<Index> points = index_range(chunks.begin(chunk), chunks.end(chunk));
    const NearestSoFar found = nearest_pivots(points, numbers_, 1, [&](auto some, float* out) {
      pivots_->tile(some, 0, numbers_.size(), out, numbers_.size());
    });
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (const Neighbor& pivot : found.of(i)) homes[points[i]] = pivot.row;
    }
  });

  sizes_.resize(pivots.size());
  for (const Index home : homes) ++sizes_[home];
  for (const std::size_t size : sizes_) {
    starts_.push_back(starts_.back() + round_up(size, kernels::kStrip));
  }
  members_.resize(starts_.back());
  std::vector<std::size_t> next = starts_;
  for (Index point = 0; point < homes.size(); ++point) members_[next[homes[point]]++] = point;
  member_columns_ = hosts.columns(members_);
}

std::vector<std::vector<Neighbor>> CellIndex::nearest(const Guests& guests,
                                                      std::span<const Index> rows,
                                                      std::size_t k) const {
  const NearestSoFar probes =
      nearest_pivots(rows, numbers_, std::max(kProbes, k / 2), [&](auto some, float* out) {
        guests.tile(*pivots_, some, 0, numbers_.size(), out, numbers_.size());
      });
  // Each row's own cell comes first, as it rules out most of the others' members.
  const std::size_t cells = sizes_.size();
  std::vector<std::vector<Index>> visitors(2 * cells);
  for (Index i = 0; i < rows.size(); ++i) {
    std::size_t round = 0;
    for (const Neighbor& pivot : probes.of(i)) {
      if (sizes_[pivot.row] > 0) visitors[std::exchange(round, 1) * cells + pivot.row].push_back(i);
    }
  }

  NearestSoFar found(rows.size(), k);
  FloatBuffer tile((kTiledRows + 1) * round_up(std::ranges::max(sizes_), kernels::kStrip));
  std::vector<Index> some;
  for (std::size_t visit = 0; visit < visitors.size(); ++visit) {
    const std::size_t cell = visit % cells;
    const std::size_t width = starts_[cell + 1] - starts_[cell];
    const Chunks batches{visitors[visit].size(), kTiledRows};
    for (std::size_t batch = 0; batch < batches.count(); ++batch) {
      const auto places = batches.of(visitors[visit], batch);
      some.clear();
      for (const Index i : places) some.push_back(rows[i]);
      guests.tile(*member_columns_, some, starts_[cell], width, tile.data(), width);
      for (std::size_t r = 0; r < places.size(); ++r) {
        const std::span row(&tile[r * width], round_up(sizes_[cell], kWidestVector));
        std::ranges::fill(row.subspan(sizes_[cell]), kUnknown);
        found.offer(places[r], row, &members_[starts_[cell]]);
      }
    }
  }
  std::vector<std::vector<Neighbor>> lists(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) lists[i] = found.of(i);
  return lists;
}

}  // namespace truemap
