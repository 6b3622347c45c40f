// An inverted file (IVF) search from all points, with random points as centroids, here called
// pivots. The recursion that finds the nearest pivots, and the rule that ends probing, are our own.

#include "space/ivf_search.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/buffer.hpp"
#include "base/plan.hpp"
#include "base/statistics.hpp"
#include "space/cells.hpp"
#include "space/sparse_search.hpp"

namespace truemap {
namespace {

constexpr std::size_t kMeanCell = 96;
constexpr std::size_t kFewestProbes = 14;
// Ties and hubs would else put most points in one cell, and make the search quadratic.
constexpr std::size_t kLargestCell = 4 * kMeanCell;

/// Each candidate's cell: that of the nearest pivot that has room.
std::vector<Index> assign_cells(const Links& probes, std::size_t pivots, std::size_t candidates) {
  std::vector<Index> cell_of(candidates, Cells::kNoCell);
  std::vector<std::size_t> sizes(pivots);
  for (std::size_t point = 0; point < candidates; ++point) {
    const auto near = probes.of(point);
    const auto cell = std::ranges::find_if(near, [&](const Link& link) {
      return link.known() && (pivots == 1 || sizes[link.point] < kLargestCell);
    });
    if (cell != near.end()) ++sizes[cell_of[point] = cell->point];
  }
  return cell_of;
}

/// Points with the same nearest pivot come together, and pivots follow the order of `probes`.
std::vector<Index> order_by_pivot(const Links& probes, std::size_t pivots) {
  std::vector<std::size_t> next(pivots);
  for (const Index point : probes.locality_order) ++next[probes.of(point)[0].point];
  std::size_t passed = 0;
  for (const Index point : probes.locality_order) {
    if (point < pivots) passed += std::exchange(next[point], passed);
  }
  std::vector<Index> locality_order(probes.locality_order.size());
  for (const Index point : probes.locality_order)
    locality_order[next[probes.of(point)[0].point]++] = point;
  return locality_order;
}

/// How much farther a probe's pivot is than the nearest pivot, over the distance to the last
/// neighbour. The greater it is, the less likely the cell holds a neighbour.
float probe_margin(std::span<const Link> probes, std::size_t probe, float last_neighbor) {
  // A pivot is no guide to how far its own neighbours' pivots are.
  const std::size_t nearest = probes[0].distance == 0 && probe > 0 ? 1 : 0;
  return (probes[probe].distance - probes[nearest].distance) / last_neighbor;
}

/// The search of some points that lie near each other, and so visit much the same cells.
class QueryBatch {
 public:
  /// `tally` has a 0 for each cell, and is left so.
  QueryBatch(const Cells& cells, std::span<const Index> points, std::size_t k,
             std::span<Index> tally)
      : points_(points), k_(k), tally_(tally), scan_(cells, points, k) {}

  void search(const Columns& columns, const Links& probes, float most_margin, Links& links) {
    // The nearest cell comes first, and rules out many of the others.
    visit(columns, probes, 0, 1, most_margin);
    visit(columns, probes, 1, probes.k, most_margin);
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const kernels::Shortlist list = scan_.found.list(i);
      for (std::size_t j = 0; j < k_; ++j) {
        links.of(points_[i])[j] = {list.distances[j], list.points[j]};
      }
    }
  }

 private:
  /// Each point visits the cells from its `first` probe to below its `end`.
  void visit(const Columns& columns, const Links& probes, std::size_t first, std::size_t end,
             float most_margin) {
    const auto for_each_visit = [&](auto act) {
      for (Index i = 0; i < points_.size(); ++i) {
        const auto own = probes.of(points_[i]);
        const float last = scan_.found.list(i).distances[k_ - 1];
        for (std::size_t probe = first; probe < end && own[probe].known(); ++probe) {
          if (probe_margin(own, probe, last) > most_margin) break;
          act(i, own[probe].point);
        }
      }
    };
    // Going through all cells for each batch would make the search quadratic.
    std::vector<Index> visited;
    for_each_visit([&](Index, Index cell) {
      if (tally_[cell]++ == 0) visited.push_back(cell);
    });
    std::ranges::sort(visited);
    Index passed = 0;
    for (const Index cell : visited) passed += std::exchange(tally_[cell], passed);
    std::vector<Index> visitors(passed);
    for_each_visit([&](Index i, Index cell) { visitors[tally_[cell]++] = i; });

    passed = 0;
    for (const Index cell : visited) {
      const Index begin = std::exchange(passed, std::exchange(tally_[cell], 0));
      scan_.visit(cell, std::span(visitors).subspan(begin, passed - begin),
                  std::bind_front(&Columns::tile, &columns));
    }
  }

  std::span<const Index> points_;
  std::size_t k_;
  std::span<Index> tally_;
  CellScan scan_;
};

/// The margin within which nearly all neighbours lie, by a trial on a few points.
float find_most_margin(const Cells& cells, std::span<const Index> cell_of, const Columns& columns,
                       const Links& probes, Links& links) {
  constexpr std::size_t kTried = 400;
  constexpr double kFound = 0.998;
  const std::size_t size = links.locality_order.size();
  const std::vector<Index> tried = index_range(size - std::min(kTried, size), size);
  std::vector<Index> tally(cells.sizes.size());
  QueryBatch(cells, tried, links.k, tally).search(columns, probes, kUnknown, links);
  std::vector<double> margins{0};
  for (const Index point : tried) {
    const auto own = probes.of(point);
    for (const Link& link : links.of(point)) {
      if (!link.known()) break;
      const auto probe = std::ranges::find(own, cell_of[link.point], &Link::point);
      const float found = probe_margin(own, static_cast<std::size_t>(probe - own.begin()),
                                       links.of(point).back().distance);
      if (found >= 0) margins.push_back(found);
    }
  }
  return static_cast<float>(quantile(std::move(margins), kFound));
}

}  // namespace

Links ivf_search(const Distances& distances, std::size_t candidates, std::size_t k, Run& run) {
  const std::size_t size = distances.size();
  // The first few candidates are the pivots, so finding the nearest pivots is the same job again.
  const std::size_t probe_count = std::max(kFewestProbes, k / 2);
  const bool whole = candidates <= probe_count * kMeanCell;
  if (!whole && candidates == size) {
    if (auto links = search_by_features(distances, k, run)) return std::move(*links);
  }
  const std::size_t pivots = whole ? 1 : candidates / kMeanCell;
  constexpr double kForProbes = 0.3;
  Plan plan(run, Plan::Of::Step, 1);
  plan.next(whole ? 0 : kForProbes);
  const Links probes = whole ? Links{1, std::vector(size, Link{0, 0}), index_range(0, size)}
                             : ivf_search(distances, pivots, probe_count, run);
  plan.next(whole ? 1 : 1 - kForProbes);
  const std::vector<Index> cell_of = assign_cells(probes, pivots, candidates);
  const Cells cells(cell_of, pivots);
  run.poll();
  const auto columns = distances.columns(cells.members);
  run.poll();

  Links links{k, large_vector<Link>(size * k), order_by_pivot(probes, pivots)};
  run.poll();
  const float most_margin =
      whole ? kUnknown : find_most_margin(cells, cell_of, *columns, probes, links);
  const Chunks batches{size, 1024};
  PerWorker<std::vector<Index>> tallies(run);
  run.parallel_stage(
      "Finding neighbours", batches.count(), [&](std::size_t chunk, std::size_t worker) {
        QueryBatch(cells, batches.of(links.locality_order, chunk), k, tallies.get(worker, pivots))
            .search(*columns, probes, most_margin, links);
      });
  return links;
}

}  // namespace truemap
