#include "stress/partition.hpp"

#include <algorithm>
#include <utility>

#include "base/statistics.hpp"

namespace truemap {
namespace {

using kernels::kBlock;

constexpr std::size_t kBlocksInGroup = 64;

}  // namespace

Partition::Partition(const Level& level, const kernels::Weighting& weighting,
                     const Positions& positions, Run& run)
    : tree(positions, kBlock, run),
      radii(positions.size()),
      reaches(tree.blocks().count()),
      groups_{tree.blocks().count(), kBlocksInGroup},
      columns_(groups_.count()) {
  run.parallel_for(groups_.count(), [&](std::size_t group, std::size_t) {
    const Chunks points{positions.size(), kBlocksInGroup * kBlock};
    const auto order = tree.order();
    columns_[group] = level.distances.columns(points.of(order, group));
    for (std::size_t block = groups_.begin(group); block < groups_.end(group); ++block) {
      set_reach(block, level, weighting);
    }
  });
}

void Partition::tile(std::span<const Index> partners, std::size_t block, float* out) const {
  columns_[block / kBlocksInGroup]->tile(partners, block % kBlocksInGroup * kBlock, kBlock, out,
                                         kBlock);
}

/// A block's few widest radii are cut back, or most of its sample would serve them alone.
void Partition::set_reach(std::size_t block, const Level& level,
                          const kernels::Weighting& weighting) {
  if (weighting.shape != Weight::Step) {
    reaches[block] = weighting.shape == Weight::Sigmoid ? weighting.length + weighting.width
                                                        : weighting.length / 4;
    return;
  }
  std::vector<double> own;
  for (const Index point : tree.points_of(block)) own.push_back(level.radii[point]);
  reaches[block] = static_cast<float>(quantile(std::move(own), 0.9));
  for (const Index point : tree.points_of(block)) {
    radii[point] = std::min(level.radii[point], reaches[block]);
  }
}

}  // namespace truemap
