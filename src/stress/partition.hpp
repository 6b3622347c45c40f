#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/forces.hpp"
#include "space/kd_tree.hpp"
#include "stress/level.hpp"

namespace truemap {

/// The map cut into blocks. The points of a block share their sample, so that its distances come
/// as one tile.
class Partition {
 public:
  Partition(const Level& level, const kernels::Weighting& weighting, const Positions& positions,
            Run& run);

  /// The data distances from each partner to the points of a block.
  void tile(std::span<const Index> partners, std::size_t block, float* out) const;

  KdTree tree;
  std::vector<float> radii;
  std::vector<float> reaches;

 private:
  void set_reach(std::size_t block, const Level& level, const kernels::Weighting& weighting);

  Chunks groups_;
  std::vector<std::unique_ptr<Columns>> columns_;
};

}  // namespace truemap
