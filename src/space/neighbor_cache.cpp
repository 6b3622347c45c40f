#include "space/neighbor_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/thresholds.hpp"
#include "truemap/map.hpp"

namespace truemap {

std::shared_ptr<const NeighborLists> NeighborCache::nearest(const Distances& distances,
                                                            std::size_t k, Run& run) {
  if (const std::scoped_lock lock(mutex_); nearest_ && nearest_->k >= k) return nearest_;
  // Searched outside the lock, so that a caller who waits for another can still be cancelled.
  auto found = std::make_shared<const NeighborLists>(find_all_nearest(distances, k, run));
  const std::scoped_lock lock(mutex_);
  if (!nearest_ || nearest_->k < k) nearest_ = found;
  return found;
}

std::shared_ptr<const NeighborLists> NeighborCache::searched(const Distances& distances,
                                                             std::size_t k, Run& run) {
  if (distances.size() <= thresholds().exact_rows) return nearest(distances, k, run);
  // A longer search finds other points, so reusing one would make a result depend on earlier calls.
  k = std::max<std::size_t>(k, kDefaultNeighbors);
  if (const std::scoped_lock lock(mutex_); searched_.contains(k)) return searched_[k];
  auto found = std::make_shared<const NeighborLists>(find_approximate_nearest(distances, k, run));
  const std::scoped_lock lock(mutex_);
  return searched_[k] = std::move(found);
}

}  // namespace truemap
