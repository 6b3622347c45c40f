#include "diagnose/estimate_lists.hpp"

#include <algorithm>
#include <atomic>

#include "base/buffer.hpp"
#include "base/plan.hpp"
#include "base/thresholds.hpp"
#include "space/cells.hpp"
#include "space/map_search.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

constexpr Index kNotListed = ~Index{0};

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

ListsForEstimates unmeasured_lists(const Space& space, std::size_t listed, Run& run) {
  const bool are_few = space.distances().size() <= thresholds().exact_rows;
  if (!are_few) {
    const ListsOfCopies copies(space.distances(), run);
    if (copies.are_worthwhile()) return {copies.find(listed, run), copies.are_exact()};
  }
  return {space.copy_of_searched(listed, run), are_few};
}

}  // namespace

std::size_t listed_in_data(std::size_t k, std::size_t size) {
  return std::min(std::max<std::size_t>(k + 1, kDefaultNeighbors), size - 1);
}

ListsForEstimates lists_in_data(const Space& space, std::size_t k, Run& run) {
  constexpr double kSearchOverMeasuring = 12;
  const std::size_t listed = listed_in_data(k, space.distances().size());
  const double for_search = space.has_searched(listed) ? 0 : kSearchOverMeasuring;
  Plan plan(run, Plan::Of::Step, for_search + 1);
  plan.next(for_search);
  ListsForEstimates found = unmeasured_lists(space, listed, run);
  plan.next(1);
  measure_anew(found.lists, space.distances(), run);
  return found;
}

ListsInMap::ListsInMap(const Matrix& map, const Distances& distances, std::size_t k, Run& run)
    : distances_(distances), listed_(k + 1), rows_(large_vector<Index>(map.rows * listed_)) {
  constexpr std::size_t kMostAxesForATree = 3;
  if (map.rows > thresholds().exact_rows) {
    if (const ListsOfCopies copies(distances, run); copies.are_worthwhile()) {
      keep_rows(copies.find(listed_, run));
      return;
    }
    if (map.cols <= kMostAxesForATree && find_in_tree(map, run)) return;
  }
  keep_rows(find_nearby(distances, listed_, run));
}

std::span<const Neighbor> ListsInMap::of(Index point, std::vector<Neighbor>& list) const {
  list.clear();
  for (const Index row : std::span(rows_).subspan(point * listed_, listed_)) {
    list.push_back(row == kNotListed ? Neighbor() : Neighbor{distances_.exact(point, row), row});
  }
  std::ranges::sort(list);
  return list;
}

void ListsInMap::keep_rows(const NeighborLists& lists) {
  std::ranges::transform(lists.entries, rows_.begin(), [](const Neighbor& neighbor) {
    return neighbor.known() ? neighbor.row : kNotListed;
  });
}

bool ListsInMap::find_in_tree(const Matrix& map, Run& run) {
  const Positions positions = narrowed(map, distances_.unit());
  const MapSearch search(positions, run);
  std::atomic<bool> is_crowded = false;
  const Chunks chunks{map.rows, 1024};
  run.parallel_stage("Finding neighbours", chunks.count(), [&](std::size_t chunk, std::size_t) {
    NearestSoFar found(1, listed_);
    const kernels::Shortlist list = found.list(0);
    for (std::size_t place = chunks.begin(chunk); place < chunks.end(chunk); ++place) {
      const Index point = search.order()[place];
      search.find(positions.of(point), list, place);
      if (list.distances[listed_ - 1] == 0) is_crowded = true;
      std::copy_n(list.points, listed_, &rows_[point * listed_]);
    }
  });
  return !is_crowded;
}

}  // namespace truemap
