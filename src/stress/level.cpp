#include "stress/level.hpp"

#include <numeric>
#include <utility>

#include "base/buffer.hpp"

namespace truemap {

Level::Level(const Distances& source, const Links& nearest, std::vector<float> point_radii,
             Run& run)
    : distances(source),
      radii(std::move(point_radii)),
      starts(large_vector<std::size_t>(source.size() + 2)) {
  const auto for_each_spring = [&](auto act) {
    for (Index point = 0; point < source.size(); ++point) {
      if (point % 4096 == 0) run.poll();
      for (const Link& link : nearest.of(point)) {
        if (link.distance >= radii[point]) break;
        act(point, link);
        act(link.point, Link{link.distance, point});
      }
    }
  };
  for_each_spring([&](Index point, const Link&) { ++starts[point + 2]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  targets = large_vector<Index>(starts.back() + kWidestVector);
  lengths = large_vector<float>(targets.size());
  for_each_spring([&](Index point, const Link& link) {
    const std::size_t at = starts[point + 1]++;
    targets[at] = link.point;
    lengths[at] = link.distance;
  });
}

}  // namespace truemap
