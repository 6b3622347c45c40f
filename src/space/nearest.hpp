#pragma once

#include <span>
#include <vector>

#include "base/run.hpp"
#include "space/row_ranker.hpp"

namespace truemap {

/// The k nearest of each of some points, nearest first. Where fewer are known, the rest are not
/// `known()`.
struct NeighborLists {
  std::size_t k = 0;
  std::vector<Neighbor> entries;

  std::span<const Neighbor> of(std::size_t position) const {
    return {entries.data() + position * k, k};
  }
};

NeighborLists find_nearest(const Distances& distances, std::span<const Index> points, std::size_t k,
                           Run& run);

}  // namespace truemap
