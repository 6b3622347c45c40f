// An inverted file (IVF) index, with random points as its centroids, here called pivots.

#include "space/ivf_index.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/random.hpp"

namespace truemap {
namespace {

constexpr std::size_t kPointsPerPivot = 96;
// Each point is measured against all pivots, so this keeps the time to build linear.
constexpr std::size_t kMostPivots = 1024;
constexpr std::size_t kProbes = 16;

/// `fill(some, out)` gives the distances from some of the rows to all pivots.
template <class Fill>
NearestSoFar nearest_pivots(std::span<const Index> rows, std::span<const Index> numbers,
                            std::size_t k, Fill fill) {
  NearestSoFar found(rows.size(), k);
  FloatBuffer tile((CellScan::kRowsAtOnce + 1) * numbers.size());
  const Chunks batches{rows.size(), CellScan::kRowsAtOnce};
  for (std::size_t batch = 0; batch < batches.count(); ++batch) {
    fill(batches.of(rows, batch), tile.data());
    for (std::size_t i = 0; i < batches.length(batch); ++i) {
      kernels::offer(found.list(batches.begin(batch) + i),
                     {&tile[i * numbers.size()], numbers.size()}, numbers.data());
    }
  }
  return found;
}

}  // namespace

IvfIndex::IvfIndex(const Distances& references, Run& run) {
  std::vector<Index> pivots = Random(0).permutation(references.size());
  pivots.resize(std::clamp<std::size_t>(references.size() / kPointsPerPivot, 1, kMostPivots));
  pivots_ = references.columns(pivots);
  numbers_ = index_range(0, round_up(pivots.size(), kernels::kStrip));

  std::vector<Index> cell_of(references.size());
  const Chunks chunks{references.size(), 512};
  run.parallel_stage("Indexing", chunks.count(), [&](std::size_t chunk, std::size_t) {
    const std::vector<Index> points = index_range(chunks.begin(chunk), chunks.end(chunk));
    const NearestSoFar found = nearest_pivots(points, numbers_, 1, [&](auto some, float* out) {
      pivots_->tile(some, 0, numbers_.size(), out, numbers_.size());
    });
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (const Neighbor& pivot : found.of(i)) cell_of[points[i]] = pivot.row;
    }
  });

  cells_ = Cells(cell_of, pivots.size());
  member_columns_ = references.columns(cells_.members);
}

std::vector<std::vector<Neighbor>> IvfIndex::nearest(const QuerySet& queries,
                                                     std::span<const Index> rows,
                                                     std::size_t k) const {
  const NearestSoFar probes =
      nearest_pivots(rows, numbers_, std::max(kProbes, k / 2), [&](auto some, float* out) {
        queries.tile(*pivots_, some, 0, numbers_.size(), out, numbers_.size());
      });
  // Each row's own cell comes first, as it rules out most of the others' members.
  const std::size_t cells = cells_.sizes.size();
  std::vector<std::vector<Index>> visitors(2 * cells);
  for (Index i = 0; i < rows.size(); ++i) {
    std::size_t round = 0;
    for (const Neighbor& pivot : probes.of(i)) {
      if (cells_.sizes[pivot.row] > 0)
        visitors[std::exchange(round, 1) * cells + pivot.row].push_back(i);
    }
  }

  CellScan scan(cells_, rows, k);
  for (std::size_t visit = 0; visit < visitors.size(); ++visit) {
    scan.visit(visit % cells, visitors[visit],
               std::bind_front(&QuerySet::tile, &queries, std::cref(*member_columns_)));
  }
  std::vector<std::vector<Neighbor>> lists(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) lists[i] = scan.found.of(i);
  return lists;
}

}  // namespace truemap
