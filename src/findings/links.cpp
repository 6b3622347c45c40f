#include "findings/links.hpp"

#include <algorithm>
#include <numeric>

#include "base/buffer.hpp"
#include "base/statistics.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

/// The lowest row of a small clump around `row` that is far tighter than the way to anything else.
Index first_replicate(Index row, std::span<const Neighbor> nearest) {
  constexpr double kTighter = 10;
  Index lowest = row;
  Index first = row;
  for (std::size_t i = 0; i + 2 < kSmallestSet && i + 1 < nearest.size() && nearest[i + 1].known();
       ++i) {
    lowest = std::min(lowest, nearest[i].row);
    if (kTighter * nearest[i].distance < nearest[i + 1].distance) first = lowest;
  }
  return first;
}

/// Replicates count as twins where there are more of them than chance makes, even on a line.
std::vector<Index> find_twins_and_replicates(const Distances& distances,
                                             const NeighborLists& nearest, Run& run) {
  const std::vector<Index> rows = index_range(0, distances.size());
  const bool has_twins =
      std::ranges::any_of(rows, [&](Index row) { return nearest.of(row)[0].distance == 0; });
  std::vector<Index> twins = has_twins ? find_first_twins(distances, run) : rows;
  std::vector<Index> replicates = twins;
  std::size_t more = 0;
  for (const Index row : rows) {
    replicates[row] = replicates[std::min(twins[row], first_replicate(row, nearest.of(row)))];
    more += replicates[row] != twins[row] ? 1 : 0;
  }
  return 8 * more > rows.size() ? replicates : twins;
}

}  // namespace

std::shared_ptr<const NeighborLists> nearest_for_links(const Space& space, Run& run) {
  return space.searched(std::min(NeighborLinks::kEach + 1, space.distances().size() - 1), run);
}

NeighborLinks::NeighborLinks(const Space& space, const NeighborLists& nearest, Run& run)
    : distances_(space.distances()),
      first_twin_(find_twins_and_replicates(distances_, nearest, run)),
      targets_(large_vector<Index>(size() * kEach)),
      counts_(size()) {
  const std::size_t listed = std::min(kEach, nearest.k);
  const Chunks chunks{size(), 1024};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (const Index row : index_range(chunks.begin(chunk), chunks.end(chunk))) {
      if (point_of(row) == row) link(row, nearest.of(row).first(listed));
    }
  });
  std::vector<Index> crowded_out = index_range(0, size());
  std::erase_if(crowded_out, [&](Index row) {
    return point_of(row) != row || 4 * of(row).size() >= 3 * listed ||
           !nearest.of(row)[listed - 1].known();
  });
  if (!crowded_out.empty()) link_among_distinct(crowded_out, run);
  if (space.far_points().rows.size() < kSmallestSet) {
    for (const Index row : space.far_points().rows) counts_[row] = 0;
  }
  list_both_ends(run);
  is_lattice_ = has_few_lengths();
}

void NeighborLinks::link(Index point, std::span<const Neighbor> nearest) {
  counts_[point] = 0;
  for (const Neighbor& neighbor : nearest) {
    if (!neighbor.known() || neighbor.distance == 0) continue;
    const Index target = point_of(neighbor.row);
    if (target == point || std::ranges::count(of(point), target) > 0) continue;
    targets_[point * kEach + counts_[point]++] = target;
  }
}

void NeighborLinks::link_among_distinct(std::span<const Index> points, Run& run) {
  // For more, searching for all at once is quicker.
  constexpr std::size_t kMostSearchedSingly = 1000;
  std::vector<Index> place_of = first_twin_;
  const Subset distinct(distances_, number_distinct(place_of));
  if (distinct.size() < 2) return;
  const std::size_t k = std::min(kEach, distinct.size() - 1);
  const bool singly = points.size() <= kMostSearchedSingly;
  std::vector<Index> places;
  for (const Index point : points) places.push_back(place_of[point]);
  NeighborLists lists =
      singly ? find_nearest(distinct, places, k, run) : find_nearby(distinct, k, run);
  for (Neighbor& neighbor : lists.entries) neighbor.row = distinct.points()[neighbor.row];
  for (std::size_t i = 0; i < points.size(); ++i) link(points[i], lists.of(singly ? i : places[i]));
}

void NeighborLinks::list_both_ends(Run& run) {
  const auto for_each_end = [&](auto visit) {
    for (Index point = 0; point < size(); ++point) {
      if (point % 4096 == 0) run.poll();
      for (const Index other : of(point)) {
        if (!takes_part(other)) continue;
        visit(point, other);
        visit(other, point);
      }
    }
  };
  starts_ = large_vector<std::size_t>(size() + 1);
  for_each_end([&](Index from, Index) { ++starts_[from]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  ends_ = large_vector<Index>(starts_.back());
  for_each_end([&](Index from, Index to) { ends_[--starts_[from]] = to; });
}

bool NeighborLinks::has_few_lengths() const {
  constexpr std::size_t kLookedAt = 256;
  constexpr double kRounding = 1e-6;
  std::vector<Index> points = index_range(0, size());
  std::erase_if(points, [&](Index row) { return !takes_part(row); });
  std::vector<double> lengths(std::min(kLookedAt, points.size()));
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const Index point = points[i * points.size() / lengths.size()];
    lengths[i] = distances_.exact(point, of(point)[0]);
  }
  std::ranges::sort(lengths);
  // Two points that are each other's nearest give one length twice, so it takes three.
  std::size_t repeated = 0;
  for (std::size_t i = 2; i < lengths.size(); ++i) {
    repeated += lengths[i] <= lengths[i - 2] * (1 + kRounding) ? 1 : 0;
  }
  return 4 * repeated > lengths.size();
}

}  // namespace truemap
