// Exact k nearest neighbours in a k-d tree.

#include "space/map_search.hpp"

#include <algorithm>
#include <array>

#include "base/buffer.hpp"

namespace truemap {

MapSearch::MapSearch(const Positions& positions, Run& run)
    : dimensions_(positions.dimensions),
      tree_(positions, kLeaf, run),
      coordinates_(round_up(positions.size(), kLeaf) * dimensions_, kUnknown) {
  tree_.measure(positions, std::vector<float>(tree_.blocks().count()), run);
  for (std::size_t place = 0; place < positions.size(); ++place) {
    const std::size_t lane = place % kLeaf;
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      coordinates_[(place - lane) * dimensions_ + axis * kLeaf + lane] =
          positions.of(order()[place])[axis];
    }
  }
}

void MapSearch::find(const float* position, const kernels::Shortlist& list,
                     std::size_t skipped) const {
  std::fill_n(list.distances, round_up(list.count, kWidestVector), kUnknown);
  tree_.visit_outwards(position, list.distances[list.count - 1], [&](std::size_t block) {
    std::array<float, kLeaf> squares{};
    const float* along = &coordinates_[block * kLeaf * dimensions_];
    for (std::size_t axis = 0; axis < dimensions_; ++axis, along += kLeaf) {
      const float own = position[axis];
      for (std::size_t i = 0; i < kLeaf; ++i) squares[i] += (along[i] - own) * (along[i] - own);
    }
    if (skipped / kLeaf == block) squares[skipped % kLeaf] = kUnknown;
    kernels::offer(list, squares, tree_.points_of(block).data());
  });
}

}  // namespace truemap
