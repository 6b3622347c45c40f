#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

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
  /// The first `k` of those, for a caller who changes them.
  NeighborLists copy_of_searched(const Distances& distances, std::size_t k, Run& run);
  /// Whether approximate ones are at hand.
  bool has_searched(std::size_t k);

 private:
  /// Approximate lists have float distances, so they are kept in half the room.
  struct Packed {
    struct Entry {
      float distance;
      Index row;
    };

    std::size_t k;
    std::vector<Entry> entries;
  };

  std::shared_ptr<const Packed> packed(const Distances& distances, std::size_t k, Run& run);

  std::mutex mutex_;
  std::shared_ptr<const NeighborLists> nearest_;
  std::map<std::size_t, std::shared_ptr<const Packed>> searched_;
};

}  // namespace truemap
