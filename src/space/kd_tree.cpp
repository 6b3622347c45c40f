// A k-d tree with bounding boxes, split near the median of the widest axis.

#include "space/kd_tree.hpp"

#include <algorithm>
#include <utility>

#include "base/buffer.hpp"
#include "base/statistics.hpp"
#include "kernels/lanes.hpp"

namespace truemap {
namespace {

std::pair<float, float> extent(const Positions& positions, std::span<const Index> points,
                               std::size_t axis) {
  float low = kUnknown;
  float high = -kUnknown;
  for (const Index point : points) {
    low = std::min(low, positions.of(point)[axis]);
    high = std::max(high, positions.of(point)[axis]);
  }
  return {low, high};
}

}  // namespace

std::vector<double> middle_of(const Matrix& map) {
  std::vector<double> middle(map.cols);
  std::vector<double> along(map.rows);
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    for (std::size_t row = 0; row < map.rows; ++row) along[row] = map(row, axis);
    middle[axis] = quantile(along, 0.5);
  }
  return middle;
}

Positions narrowed(const Matrix& map, double unit) {
  const std::vector<double> middle = middle_of(map);
  Positions positions{map.cols, large_vector<float>(map.values.size())};
  for (std::size_t at = 0; at < map.values.size(); ++at) {
    positions.values[at] = static_cast<float>((map.values[at] - middle[at % map.cols]) / unit);
  }
  return positions;
}

KdTree::KdTree(const Positions& positions, std::size_t block_size, Run& run)
    : dimensions_(positions.dimensions),
      blocks_{positions.size(), block_size},
      order_(index_range(0, positions.size())),
      nodes_{{0, blocks_.count()}},
      leaves_(blocks_.count()) {
  for (std::size_t begin = 0; begin < nodes_.size();) {
    const std::size_t end = nodes_.size();
    for (std::size_t at = begin; at < end; ++at) {
      const Node node = nodes_[at];
      const std::size_t middle = (node.first_block + node.end_block) / 2;
      if (middle == node.first_block) {
        leaves_[middle] = at;
        continue;
      }
      nodes_[at].first_child = nodes_.size();
      nodes_.push_back({node.first_block, middle});
      nodes_.push_back({middle, node.end_block});
    }
    run.parallel_for(end - begin,
                     [&](std::size_t i, std::size_t) { split(positions, nodes_[begin + i]); });
    begin = end;
  }
  lows_ = highs_ = {dimensions_, std::vector<float>(nodes_.size() * dimensions_)};
}

void KdTree::split(const Positions& positions, const Node& node) {
  if (node.first_child == 0) return;
  const std::size_t begin = blocks_.begin(node.first_block);
  const auto points = std::span(order_).subspan(begin, blocks_.end(node.end_block - 1) - begin);
  std::size_t longest = 0;
  float length = 0;
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    const auto [low, high] = extent(positions, points, axis);
    if (high - low <= length) continue;
    length = high - low;
    longest = axis;
  }
  std::vector<std::pair<float, Index>> keyed(points.size());
  std::ranges::transform(points, keyed.begin(), [&](Index point) {
    return std::pair(positions.of(point)[longest], point);
  });
  const std::size_t first_half = blocks_.begin(nodes_[node.first_child].end_block) - begin;
  std::ranges::nth_element(keyed, keyed.begin() + static_cast<std::ptrdiff_t>(first_half), {},
                           &std::pair<float, Index>::first);
  std::ranges::transform(keyed, points.begin(), &std::pair<float, Index>::second);
}

void KdTree::measure(const Positions& positions, std::span<const float> reaches, Run& run) {
  const Chunks runs{blocks_.count(), 64};
  run.parallel_for(runs.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t block = runs.begin(chunk); block < runs.end(chunk); ++block) {
      const std::size_t leaf = leaves_[block];
      nodes_[leaf].reach = nodes_[leaf].least_reach = reaches[block];
      for (std::size_t axis = 0; axis < dimensions_; ++axis) {
        std::tie(lows_.of(leaf)[axis], highs_.of(leaf)[axis]) =
            extent(positions, points_of(block), axis);
      }
    }
  });
  for (std::size_t at = nodes_.size(); at-- > 0;) {
    const std::size_t child = nodes_[at].first_child;
    if (child == 0) continue;
    nodes_[at].reach = std::max(nodes_[child].reach, nodes_[child + 1].reach);
    nodes_[at].least_reach = std::min(nodes_[child].least_reach, nodes_[child + 1].least_reach);
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      lows_.of(at)[axis] = std::min(lows_.of(child)[axis], lows_.of(child + 1)[axis]);
      highs_.of(at)[axis] = std::max(highs_.of(child)[axis], highs_.of(child + 1)[axis]);
    }
  }
}

float KdTree::squared_radius(std::size_t node, const float* position) const {
  float sum = 0;
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    const float gap =
        std::max(position[axis] - lows_.of(node)[axis], highs_.of(node)[axis] - position[axis]);
    sum += gap * gap;
  }
  return sum;
}

void KdTree::find_near(std::size_t block, std::vector<Range>& near) const {
  near.clear();
  collect_near(0, leaves_[block], near);
}

float KdTree::draw(std::span<const Range> near, std::size_t most, Random& random,
                   std::vector<Index>& drawn) const {
  std::size_t total = 0;
  for (const Range& range : near) total += range.end - range.begin;
  const std::size_t count = std::min(total, most);
  drawn.clear();
  auto range = near.begin();
  std::size_t passed = 0;
  for (std::size_t share = 0; share < count; ++share) {
    const std::size_t at = random.within_share(share, count, total);
    for (; at >= passed + range->end - range->begin; ++range) {
      passed += range->end - range->begin;
    }
    drawn.push_back(order_[range->begin + at - passed]);
  }
  return static_cast<float>(total) / static_cast<float>(count);
}

void KdTree::collect_near(std::size_t node, std::size_t leaf, std::vector<Range>& near) const {
  float least = 0;
  float most = 0;
  float diagonal = 0;
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    const float above = lows_.of(node)[axis] - highs_.of(leaf)[axis];
    const float below = lows_.of(leaf)[axis] - highs_.of(node)[axis];
    const float gap = std::max({above, below, 0.0F});
    const float widest = std::max({highs_.of(node)[axis] - highs_.of(leaf)[axis],
                                   lows_.of(leaf)[axis] - lows_.of(node)[axis], 0.0F});
    least += gap * gap;
    most += widest * widest;
    const float side = highs_.of(node)[axis] - lows_.of(node)[axis];
    diagonal += side * side;
  }
  const Node& here = nodes_[node];
  const float own_reach = nodes_[leaf].reach;
  const float reach = std::max(here.reach, own_reach);
  if (least > reach * reach) return;
  const float sure_reach = std::max(here.least_reach, own_reach);
  // With millions of points, following the edge block by block would take longer than the sample.
  constexpr std::size_t kFinestParts = 8192;
  const bool is_fine = (here.end_block - here.first_block) * kFinestParts <= blocks_.count() &&
                       16 * diagonal < own_reach * own_reach;
  if (here.first_child != 0 && most > sure_reach * sure_reach && !is_fine) {
    collect_near(here.first_child, leaf, near);
    collect_near(here.first_child + 1, leaf, near);
    return;
  }
  const Range whole{blocks_.begin(here.first_block), blocks_.end(here.end_block - 1)};
  if (near.empty() || near.back().end != whole.begin) near.push_back(whole);
  near.back().end = whole.end;
}

}  // namespace truemap
