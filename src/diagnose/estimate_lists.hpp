#pragma once

#include <memory>

#include "space/space.hpp"

/// The neighbour lists that estimated scores start from.
namespace truemap {

struct ListsForEstimates {
  /// With distances in double precision, as a float could fall on the other side of σ.
  std::shared_ptr<const NeighborLists> lists;
  bool are_exact = false;
};

/// More than `k` for each point of the data.
ListsForEstimates lists_in_data(const Space& space, std::size_t k, Run& run);

/// `k` + 1 for each point of a map.
NeighborLists lists_in_map(const Distances& map, std::size_t k, Run& run);

}  // namespace truemap
