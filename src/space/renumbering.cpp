#include "space/renumbering.hpp"

#include <algorithm>

#include "base/buffer.hpp"

namespace truemap {

Links renumbered(const Links& links, std::span<const Index> order, Run& run) {
  std::vector<Index> numbers = large_vector<Index>(order.size());
  for (Index number = 0; number < order.size(); ++number) numbers[order[number]] = number;
  Links result{links.k, large_vector<Link>(links.entries.size())};
  const Chunks chunks{order.size(), 4096};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t point = chunks.begin(chunk); point < chunks.end(chunk); ++point) {
      std::ranges::transform(
          links.of(order[point]), result.of(point).begin(), [&](const Link& link) {
            return Link{link.distance, link.known() ? numbers[link.point] : link.point};
          });
    }
  });
  return result;
}

}  // namespace truemap
