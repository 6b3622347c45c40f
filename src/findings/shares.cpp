#include "findings/shares.hpp"

#include <map>
#include <utility>

#include "findings/links.hpp"

namespace truemap {

Shares::Shares(const Clustering& clustering)
    : share_of(clustering.island_of.size(), -1), main(clustering.islands.size()) {
  std::map<std::pair<int, int>, int> numbers;
  std::vector<std::size_t> cluster_sizes(clustering.clusters);
  for (std::size_t row = 0; row < share_of.size(); ++row) {
    if (clustering.island_of[row] < 0) continue;
    const std::pair both(clustering.island_of[row], clustering.cluster_of[row]);
    share_of[row] = numbers.try_emplace(both, numbers.size()).first->second;
    ++cluster_sizes[both.second];
  }
  number_by_size(share_of);
  rows = rows_by_set(share_of);
  for (Index share = 0; share < size(); ++share) {
    island.push_back(clustering.island_of[rows[share][0]]);
    cluster.push_back(clustering.cluster_of[rows[share][0]]);
    const Island& home = clustering.islands[island.back()];
    if (home.cluster == cluster.back()) main[island.back()] = share;
    const std::size_t count = rows[share].size();
    is_major.push_back(
        home.cluster == cluster.back() ||
        (count >= kSmallestSet && 5 * count >= std::min(home.size, cluster_sizes[cluster.back()])));
  }
}

}  // namespace truemap
