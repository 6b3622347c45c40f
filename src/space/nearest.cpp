#include "space/nearest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/machine.hpp"
#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "space/row_scan.hpp"

namespace truemap {

NeighborLists::NeighborLists(std::size_t points, std::size_t count) : k(count) {
  require_room(points, k);
  entries.resize(points * k);
}

void NeighborLists::require_room(std::size_t points, std::size_t count) {
  // Searching takes as much again.
  require_memory(2 * static_cast<double>(points * count) * sizeof(Neighbor),
                 fmt::format("listing {} neighbours for each of {} points", count, points));
}

NeighborLists find_nearby(const Distances& distances, std::size_t k, Run& run) {
  return distances.size() <= thresholds().exact_rows ? find_all_nearest(distances, k, run)
                                                     : find_approximate_nearest(distances, k, run);
}

NeighborLists measured_anew(const NeighborLists& lists, std::size_t k, const Distances& distances,
                            Run& run) {
  NeighborLists measured(distances.size(), k);
  const Chunks chunks{distances.size(), 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (const Index point : index_range(chunks.begin(chunk), chunks.end(chunk))) {
      const std::span own = std::span(measured.entries).subspan(point * k, k);
      std::ranges::transform(lists.of(point).first(k), own.begin(), [&](const Neighbor& other) {
        return other.known() ? Neighbor{distances.exact(point, other.row), other.row} : other;
      });
      std::ranges::sort(own);
    }
  });
  return measured;
}

NeighborLists find_nearest(const Distances& distances, std::span<const Index> points, std::size_t k,
                           Run& run) {
  NeighborLists lists(points.size(), k);
  RowScan scan(distances, run);
  PerWorker<RowRanker> rankers(run);
  const Chunks chunks{points.size(), RowScan::kRowsAtOnce};
  run.parallel_stage(
      "Finding neighbours", chunks.count(), [&](std::size_t chunk, std::size_t worker) {
        const auto batch = chunks.of(points, chunk);
        RowRanker& ranker = rankers.get(worker, distances);
        scan.fill(batch, worker);
        for (std::size_t i = 0; i < batch.size(); ++i) {
          ranker.look_from(batch[i], scan.row(i, worker));
          std::ranges::copy(ranker.nearest(k), &lists.entries[(chunks.begin(chunk) + i) * k]);
        }
      });
  return lists;
}

}  // namespace truemap
