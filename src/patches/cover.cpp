// Patches by a greedy set cover.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "patches/choice.hpp"

namespace truemap::patches {

Choice cover_patches(const Distances& distances, const PatchShape& shape, Run& run) {
  const std::size_t size = distances.size();
  const NeighborLists lists = find_all_nearest(distances, shape.size - 1, run);
  std::vector<std::vector<Index>> neighborhoods(size);
  std::vector<std::vector<Index>> holders(size);
  for (Index center = 0; center < size; ++center) {
    neighborhoods[center].push_back(center);
    for (const Neighbor& neighbor : lists.of(center)) {
      if (neighbor.known()) neighborhoods[center].push_back(neighbor.row);
    }
    for (const Index point : neighborhoods[center]) holders[point].push_back(center);
  }

  const std::size_t needed = shape.borrowed();
  std::vector<std::size_t> covered_in(size);
  // Lower is better: enough overlap and many new points, or failing that, much overlap.
  const auto rank = [&](Index center) {
    const std::size_t covered = covered_in[center];
    return covered >= needed ? covered : 2 * shape.size - covered;
  };
  Choice choice;
  std::vector<bool> is_covered(size);
  std::size_t relaxed = 0;
  // In a random order, which picks the first patch and settles ties.
  std::vector<Index> open = Random(run.seed()).permutation(size);
  while (!open.empty()) {
    run.poll();
    const Index next = *std::ranges::min_element(open, {}, rank);
    if (!choice.patches.empty() && covered_in[next] < needed) ++relaxed;
    for (const Index point : choice.patches.emplace_back(neighborhoods[next])) {
      if (is_covered[point]) continue;
      is_covered[point] = true;
      for (const Index center : holders[point]) ++covered_in[center];
    }
    std::erase_if(open,
                  [&](Index center) { return covered_in[center] == neighborhoods[center].size(); });
  }
  if (relaxed > 0) {
    choice.notes.push_back(fmt::format(
        "The cover stalled, so {} of its {} patches overlap the earlier ones by less than {:.3g}.",
        relaxed, choice.patches.size(), shape.overlap));
  }
  return choice;
}

}  // namespace truemap::patches
