#pragma once

#include <vector>

#include "base/run.hpp"
#include "findings/partition.hpp"
#include "space/distances.hpp"

namespace truemap {

struct NearSets {
  float distance;  ///< Between their closest points, in a sample of each.
  Index first;     ///< Below `second`.
  Index second;

  auto operator<=>(const NearSets&) const = default;
};

/// Each set with its `count` nearest, the closest pair first. Empty sets are passed over.
std::vector<NearSets> find_nearest_sets(const Distances& distances, const RowSets& sets,
                                        std::size_t count, Run& run);

}  // namespace truemap
