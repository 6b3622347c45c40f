#pragma once

#include <span>
#include <vector>

#include "base/run.hpp"
#include "space/row_ranker.hpp"

namespace truemap {

/// The k nearest of each of some points, nearest first. Where fewer are known, the rest are not
/// `known()`.
struct NeighborLists {
  /// Throws `InputError` if they would not fit in memory.
  NeighborLists(std::size_t points, std::size_t count);
  static void require_room(std::size_t points, std::size_t count);

  std::size_t k;
  std::vector<Neighbor> entries;

  std::span<const Neighbor> of(std::size_t position) const {
    return {entries.data() + position * k, k};
  }
};

NeighborLists find_nearest(const Distances& distances, std::span<const Index> points, std::size_t k,
                           Run& run);

/// The same for all points, in about half the time, as it computes each distance once.
NeighborLists find_all_nearest(const Distances& distances, std::size_t k, Run& run);

/// Most of them, in near-linear time, by their float distances. The seed plays no part.
NeighborLists find_approximate_nearest(const Distances& distances, std::size_t k, Run& run);

/// The first `k` of each list, measured and sorted by other distances.
NeighborLists measured_anew(const NeighborLists& lists, std::size_t k, const Distances& distances,
                            Run& run);

/// The same for whole lists, where they are.
void measure_anew(NeighborLists& lists, const Distances& distances, Run& run);

/// Exact up to `kMostExactRows` points, and else approximate.
NeighborLists find_nearby(const Distances& distances, std::size_t k, Run& run);

}  // namespace truemap
