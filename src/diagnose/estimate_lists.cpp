#include "diagnose/estimate_lists.hpp"

#include <algorithm>

#include "base/thresholds.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

/// Where most rows are copies, as in a survey, a few ties decide the scores of many rows alike. The
/// approximate search breaks them at random, so this searches the distinct rows, which are few, and
/// breaks ties by row as an exact check does.
class ListsOfCopies {
 public:
  ListsOfCopies(const Distances& distances, Run& run)
      : distances_(distances),
        point_of_(find_first_twins(distances, run)),
        distinct_(distances, number_distinct(point_of_)) {}

  bool are_worthwhile() const { return 2 * distinct_.size() <= distances_.size(); }
  bool are_exact() const { return distinct_.size() <= thresholds().exact_rows; }

  NeighborLists find(std::size_t k, Run& run) const {
    std::vector<std::vector<Index>> rows_of(distinct_.size());
    for (Index row = 0; row < point_of_.size(); ++row) rows_of[point_of_[row]].push_back(row);
    const std::size_t searched = std::min(k, distinct_.size() - 1);
    const NeighborLists nearby =
        searched > 0 ? find_nearby(distinct_, searched, run) : NeighborLists(1, 0);
    NeighborLists lists(distances_.size(), k);
    run.parallel_for(distinct_.size(), [&](std::size_t point, std::size_t) {
      std::vector<Neighbor> nearest;
      const auto add_copies = [&](Index other) {
        const double distance = distinct_.exact(static_cast<Index>(point), other);
        const std::span<const Index> rows = rows_of[other];
        for (const Index row : rows.first(std::min(rows.size(), k + 1))) {
          nearest.push_back({distance, row});
        }
      };
      add_copies(static_cast<Index>(point));
      for (const Neighbor& other : nearby.of(point)) {
        if (other.known()) add_copies(other.row);
      }
      std::ranges::sort(nearest);
      nearest.resize(k + 1);
      for (const Index row : rows_of[point]) {
        for (std::size_t from = 0, to = 0; to < k; ++from) {
          const bool is_itself = nearest[from].known() && nearest[from].row == row;
          if (!is_itself) lists.entries[row * k + to++] = nearest[from];
        }
      }
    });
    return lists;
  }

 private:
  const Distances& distances_;
  std::vector<Index> point_of_;
  Subset distinct_;
};

}  // namespace

ListsForEstimates lists_in_data(const Space& space, std::size_t k, Run& run) {
  const Distances& distances = space.distances();
  const std::size_t listed =
      std::min(std::max<std::size_t>(k + 1, kDefaultNeighbors), distances.size() - 1);
  // Estimates use all of a list, so a longer one that an earlier call found is cut too.
  const auto measured = [&](const NeighborLists& found) {
    return std::make_shared<const NeighborLists>(measured_anew(found, listed, distances, run));
  };
  const bool are_few = distances.size() <= thresholds().exact_rows;
  if (!are_few) {
    const ListsOfCopies copies(distances, run);
    if (copies.are_worthwhile()) return {measured(copies.find(listed, run)), copies.are_exact()};
  }
  return {measured(*space.searched(listed, run)), are_few};
}

NeighborLists lists_in_map(const Distances& map, std::size_t k, Run& run) {
  if (map.size() > thresholds().exact_rows) {
    const ListsOfCopies copies(map, run);
    if (copies.are_worthwhile()) return copies.find(k + 1, run);
  }
  return find_nearby(map, k + 1, run);
}

}  // namespace truemap
