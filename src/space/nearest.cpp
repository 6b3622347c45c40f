#include "space/nearest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "space/row_scan.hpp"

namespace truemap {

NeighborLists::NeighborLists(std::size_t points, std::size_t count) : k(count) {
  require_room(points, k);
  entries = large_vector<Neighbor>(points * k);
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
  for (std::size_t point = 0; point < distances.size(); ++point) {
    std::ranges::copy(lists.of(point).first(k), measured.entries.data() + point * k);
  }
  measure_anew(measured, distances, run);
  return measured;
}

void measure_anew(NeighborLists& lists, const Distances& distances, Run& run) {
  const Chunks chunks{distances.size(), 256};
  run.parallel_stage("Measuring neighbours", chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (const Index point : index_range(chunks.begin(chunk), chunks.end(chunk))) {
      const std::span own = std::span(lists.entries).subspan(point * lists.k, lists.k);
      for (Neighbor& other : own) {
        if (other.known()) other.distance = distances.exact(point, other.row);
      }
      std::ranges::sort(own);
    }
  });
}

NeighborLists find_nearest(const Distances& distances, std::span<const Index> points, std::size_t k,
                           Run& run) {
  NeighborLists lists(points.size(), k);
  RowScan scan(distances, run);
  PerWorker<RowRanker> rankers(run);
  const Chunks chunks = scan.batches(points.size());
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
