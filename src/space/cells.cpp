#include "space/cells.hpp"

namespace truemap {

std::vector<Neighbor> NearestSoFar::of(std::size_t row) const {
  std::vector<Neighbor> found;
  found.reserve(k_);
  for (std::size_t at = row * stride_; found.size() < k_ && distances_[at] < kUnknown; ++at) {
    found.push_back({distances_[at], points_[at]});
  }
  return found;
}

Cells::Cells(std::span<const Index> cell_of, std::size_t count) : sizes(count) {
  for (const Index cell : cell_of) {
    if (cell != kNoCell) ++sizes[cell];
  }
  for (const std::size_t size : sizes) {
    starts.push_back(starts.back() + round_up(size, kernels::kStrip));
  }
  members.resize(starts.back());
  std::vector<std::size_t> next = starts;
  for (Index point = 0; point < cell_of.size(); ++point) {
    if (cell_of[point] != kNoCell) members[next[cell_of[point]]++] = point;
  }
}

}  // namespace truemap
