// The Barnes-Hut approximation on a k-d tree. A block of points shares one list of interactions,
// which SIMD runs through with a point in each lane.

#include "multiscale/repulsion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/buffer.hpp"

namespace truemap {
namespace {

using kernels::Body;
using kernels::kCauchyBlock;

constexpr std::size_t kBlocksAtOnce = 16;

Body center_of_mass(std::span<const Body> bodies) {
  Body center{};
  for (const Body& body : bodies) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      center.position[axis] += body.mass * body.position[axis];
    }
    center.mass += body.mass;
  }
  for (float& coordinate : center.position) coordinate /= center.mass;
  return center;
}

}  // namespace

Repulsion::Repulsion(const Positions& positions, Run& run)
    : tree_(positions, kCauchyBlock, run),
      first_node_(round_up(positions.size(), kCauchyBlock)),
      bodies_(first_node_ + tree_.nodes().size()),
      interactions_(tree_.blocks().count()) {
  tree_.measure(positions, std::vector<float>(interactions_.size()), run);
  move_bodies(positions, run);

  // A node acts as one body from beyond its reach. The kernel is smooth within a distance of 1.
  constexpr float kOpeningAngle = 0.6F;
  std::vector<float> reaches(tree_.nodes().size());
  for (std::size_t node = 0; node < reaches.size(); ++node) {
    const float square = tree_.squared_radius(node, bodies_[first_node_ + node].position);
    reaches[node] = square / (kOpeningAngle * kOpeningAngle) - 1;
  }
  const Chunks chunks{interactions_.size(), kBlocksAtOnce};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    std::vector<Index> open;
    for (std::size_t block = chunks.begin(chunk); block < chunks.end(chunk); ++block) {
      interactions_[block] = list_interactions(block, reaches, open);
    }
  });
}

Repulsion::Interactions Repulsion::list_interactions(std::size_t block,
                                                     std::span<const float> reaches,
                                                     std::vector<Index>& open) const {
  Interactions found;
  found.near.reserve(32);
  found.far.reserve(160);
  open.assign(1, 0);
  const std::size_t leaf = tree_.leaf_of(block);
  for (std::size_t next = 0; next < open.size(); ++next) {
    const Index node = open[next];
    const KdTree::Node& here = tree_.nodes()[node];
    if (tree_.squared_gap_to(leaf, bodies_[first_node_ + node].position) > reaches[node] &&
        node != leaf) {
      found.far.push_back(static_cast<Index>(first_node_ + node));
    } else if (here.first_child == 0) {
      found.near.push_back(static_cast<Index>(here.first_block * kCauchyBlock));
    } else {
      open.push_back(static_cast<Index>(here.first_child));
      open.push_back(static_cast<Index>(here.first_child + 1));
    }
  }
  return found;
}

void Repulsion::move_bodies(const Positions& positions, Run& run) {
  const Chunks chunks{interactions_.size(), 4 * kBlocksAtOnce};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t block = chunks.begin(chunk); block < chunks.end(chunk); ++block) {
      const std::span own(&bodies_[block * kCauchyBlock], kCauchyBlock);
      Body* body = own.data();
      for (const Index point : tree_.points_of(block)) {
        const float* at = positions.of(point);
        *body++ = {{at[0], at[1], positions.dimensions > 2 ? at[2] : 0}, 1};
      }
      bodies_[first_node_ + tree_.leaf_of(block)] = center_of_mass(own);
    }
  });
  const std::span nodes = std::span(bodies_).subspan(first_node_);
  for (std::size_t node = nodes.size(); node-- > 0;) {
    const std::size_t child = tree_.nodes()[node].first_child;
    if (child != 0) nodes[node] = center_of_mass(nodes.subspan(child, 2));
  }
}

double Repulsion::compute(const Positions& positions, Positions& forces, Run& run) {
  move_bodies(positions, run);
  const std::size_t axes = positions.dimensions;
  const Chunks chunks{interactions_.size(), kBlocksAtOnce};
  std::vector<double> totals(chunks.count());
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    std::array<float, 4 * kCauchyBlock> sums{};
    double total = 0;
    for (std::size_t block = chunks.begin(chunk); block < chunks.end(chunk); ++block) {
      kernels::cauchy_repulsion(axes, bodies_.data(), static_cast<Index>(block * kCauchyBlock),
                                interactions_[block].near, interactions_[block].far, sums.data());
      const float* own = sums.data();
      for (const Index point : tree_.points_of(block)) {
        for (std::size_t axis = 0; axis < axes; ++axis) {
          forces.of(point)[axis] = own[axis * kCauchyBlock];
        }
        total += own++ [axes * kCauchyBlock] - 1;  // Without the point itself.
      }
    }
    totals[chunk] = total;
  });
  return std::accumulate(totals.begin(), totals.end(), 0.0);
}

}  // namespace truemap
