#include "space/neighbor_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/buffer.hpp"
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
  return std::make_shared<const NeighborLists>(
      copy_of_searched(distances, std::max<std::size_t>(k, kDefaultNeighbors), run));
}

NeighborLists NeighborCache::copy_of_searched(const Distances& distances, std::size_t k, Run& run) {
  const auto first_of = [&](const auto& found) {
    NeighborLists lists(distances.size(), k);
    const Chunks chunks{distances.size(), 4096};
    run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
      for (std::size_t point = chunks.begin(chunk); point < chunks.end(chunk); ++point) {
        for (std::size_t i = 0; i < k; ++i) {
          const auto& entry = found.entries[point * found.k + i];
          lists.entries[point * k + i] = {entry.distance, entry.row};
        }
      }
    });
    return lists;
  };
  return distances.size() <= thresholds().exact_rows ? first_of(*nearest(distances, k, run))
                                                     : first_of(*packed(distances, k, run));
}

bool NeighborCache::has_searched(std::size_t k) {
  const std::scoped_lock lock(mutex_);
  return searched_.contains(std::max<std::size_t>(k, kDefaultNeighbors));
}

std::shared_ptr<const NeighborCache::Packed> NeighborCache::packed(const Distances& distances,
                                                                   std::size_t k, Run& run) {
  // A longer search finds other points, so reusing one would make a result depend on earlier calls.
  k = std::max<std::size_t>(k, kDefaultNeighbors);
  if (const std::scoped_lock lock(mutex_); searched_.contains(k)) return searched_[k];
  const NeighborLists lists = find_approximate_nearest(distances, k, run);
  auto found =
      std::make_shared<Packed>(Packed{k, large_vector<Packed::Entry>(lists.entries.size())});
  run.poll();
  std::ranges::transform(lists.entries, found->entries.begin(), [](const Neighbor& neighbor) {
    return Packed::Entry{static_cast<float>(neighbor.distance), neighbor.row};
  });
  const std::scoped_lock lock(mutex_);
  return searched_[k] = std::move(found);
}

}  // namespace truemap
