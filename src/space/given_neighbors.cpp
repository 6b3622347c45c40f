#include "space/given_neighbors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "space/given_links.hpp"
#include "space/pair_sample.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr std::size_t kLongestGivenList = 256;

/// A graph of other rows, or of these in another order, would give a quiet wrong map.
void require_near(const Distances& distances, const NeighborLists& lists, Run& run) {
  constexpr std::size_t kJudged = 2000;
  const std::size_t size = distances.size();
  if (lists.k * 10 > size) return;
  const double middle = median(exact_distances(distances, sample_pairs(size, kJudged, 0), run), 0);
  std::size_t nearer = 0;
  std::size_t farther = 0;
  for (const Neighbor& neighbor : lists.entries) {
    nearer += neighbor.distance < middle ? 1 : 0;
    farther += neighbor.known() && neighbor.distance > middle ? 1 : 0;
  }
  if (2 * nearer >= 3 * farther) return;
  throw InputError(
      "the neighbour graph's links are hardly shorter than those of random pairs; check that it "
      "lists row numbers counted from 0, and has the data's rows in their order");
}

}  // namespace

NeighborLists measure_given_neighbors(const Distances& distances, const DataView& graph, Run& run) {
  const GivenLinks links(graph);
  const std::size_t size = distances.size();
  if (row_count(graph) != size) {
    throw InputError(fmt::format("the neighbour graph is {} by {}, but the data has {} rows",
                                 row_count(graph), column_count(graph), size));
  }
  std::size_t longest = 0;
  for (std::size_t row = 0; row < size; ++row) {
    run.poll();
    longest = std::max(longest, links.others_linked_from(row).size());
  }
  if (longest == 0) throw InputError("the neighbour graph has no links");

  NeighborLists lists(size, std::min(longest, kLongestGivenList));
  const Chunks chunks{size, 64};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (auto row = static_cast<Index>(chunks.begin(chunk)); row < chunks.end(chunk); ++row) {
      std::vector<Neighbor> linked;
      for (const Index other : links.others_linked_from(row)) {
        linked.push_back({distances.exact(row, other), other});
      }
      std::ranges::partial_sort_copy(linked,
                                     std::span(lists.entries).subspan(row * lists.k, lists.k));
    }
  });
  require_near(distances, lists, run);
  return lists;
}

NeighborLists padded(const NeighborLists& lists, std::size_t k) {
  const std::size_t size = lists.entries.size() / lists.k;
  NeighborLists longer(size, k);
  for (std::size_t row = 0; row < size; ++row)
    std::ranges::copy(lists.of(row), &longer.entries[row * k]);
  return longer;
}

}  // namespace truemap
