#include "diagnose/both_spaces.hpp"

#include <algorithm>

#include "space/row_scan.hpp"

namespace truemap {
namespace {

using RankMember = Index RankedPoint::*;

/// Returns whether the list ends in a tie.
bool list_nearest(std::span<const Neighbor> nearest, std::size_t k, RankMember rank,
                  std::vector<RankedPoint>& list) {
  while (!nearest.empty() && !nearest.back().known()) nearest = nearest.first(nearest.size() - 1);
  list.assign(std::min(k, nearest.size()), {});
  for (Index i = 0; i < list.size(); ++i) {
    list[i].row = nearest[i].row;
    list[i].*rank = i + 1;
  }
  return nearest.size() > k && nearest[k].distance == nearest[k - 1].distance;
}

/// Only intruders need counting: the rank of the others is their place in the other list.
void rank_in_other(std::vector<RankedPoint>& list, std::vector<RankedPoint> other_list,
                   RowRanker& other_ranker, RankMember other_rank) {
  std::ranges::sort(other_list, {}, &RankedPoint::row);
  std::vector<Index> intruders;
  intruders.reserve(list.size());
  for (RankedPoint& entry : list) {
    const auto found = std::ranges::lower_bound(other_list, entry.row, {}, &RankedPoint::row);
    if (found != other_list.end() && found->row == entry.row) {
      entry.*other_rank = (*found).*other_rank;
    } else {
      intruders.push_back(entry.row);
    }
  }
  auto rank = other_ranker.ranks(intruders).begin();
  for (RankedPoint& entry : list) {
    if (entry.*other_rank == 0) entry.*other_rank = *rank++;
  }
}

}  // namespace

void PointDistances::compare_neighbors(std::size_t k, std::span<const Neighbor> nearest_in_data) {
  if (nearest_in_data.empty()) nearest_in_data = data.nearest(k + 1);
  tied_in_data = list_nearest(nearest_in_data, k, &RankedPoint::data_rank, true_neighbors);
  map.expect(nearest_in_data);
  tied_in_map = list_nearest(map.nearest(k + 1), k, &RankedPoint::map_rank, map_neighbors);
  rank_in_other(true_neighbors, map_neighbors, map, &RankedPoint::map_rank);
  rank_in_other(map_neighbors, true_neighbors, data, &RankedPoint::data_rank);
}

void for_each_point(const Spaces& spaces, std::span<const Index> points, std::string_view stage,
                    Run& run, const PointVisit& visit) {
  const std::size_t size = spaces.data.size();
  RowScan data_scan(spaces.data, run);
  RowScan map_scan(spaces.map, run);
  PerWorker<PointDistances> per_worker(run);
  const Chunks chunks = data_scan.batches(points.size());
  run.parallel_stage(stage, chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    const auto batch = chunks.of(points, chunk);
    PointDistances& from_point = per_worker.get(worker, spaces);
    data_scan.fill(batch, worker);

    for (std::size_t i = 0; i < batch.size(); ++i) {
      // The map's rows are cheap to make, so they come in few enough to stay in the cache.
      constexpr std::size_t kMapRows = 4;
      if (i % kMapRows == 0)
        map_scan.fill(Chunks{batch.size(), kMapRows}.of(batch, i / kMapRows), worker);
      const float* d = data_scan.row(i, worker);
      float* e = map_scan.row(i % kMapRows, worker);
      if (spaces.data.has_missing()) {
        for (std::size_t j = 0; j < size; ++j) e[j] = d[j] < kUnknown ? e[j] : kUnknown;
      }
      from_point.point = batch[i];
      from_point.d = {d, size};
      from_point.e = {e, size};
      from_point.data.look_from(batch[i], d);
      from_point.map.look_from(batch[i], e);
      visit(chunks.begin(chunk) + i, from_point, worker);
    }
  });
}

}  // namespace truemap
