#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "space/nearest.hpp"

namespace truemap {

/// The neighbours found so far under one source of distances, which every call must pass. Several
/// threads may share it.
class NeighborCache {
 public:
  /// At least `k` exact neighbours for every point.
  std::shared_ptr<const NeighborLists> nearest(const Distances& distances, std::size_t k, Run& run);
  /// The same, but approximate ones where there are many points.
  std::shared_ptr<const NeighborLists> searched(const Distances& distances, std::size_t k,
                                                Run& run);

 private:
  std::mutex mutex_;
  std::shared_ptr<const NeighborLists> nearest_;
  std::map<std::size_t, std::shared_ptr<const NeighborLists>> searched_;
};

}  // namespace truemap
