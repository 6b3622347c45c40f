#pragma once

#include <vector>

#include "kernels/cauchy.hpp"
#include "space/kd_tree.hpp"

namespace truemap {

/// The repulsion among all points of a map, in near-linear time. It serves for as long as the
/// points stay near where they were when it was made.
class Repulsion {
 public:
  Repulsion(const Positions& positions, Run& run);

  /// Writes each point's Σ q² · offset to `forces`, and returns Σ q over all ordered pairs.
  double compute(const Positions& positions, Positions& forces, Run& run);

 private:
  /// What acts on one block.
  struct Interactions {
    std::vector<Index> near;
    std::vector<Index> far;
  };

  void move_bodies(const Positions& positions, Run& run);
  /// `open` is room for the nodes to look at.
  Interactions list_interactions(std::size_t block, std::span<const float> reaches,
                                 std::vector<Index>& open) const;

  KdTree tree_;
  std::size_t first_node_;
  /// The points, block after block, and from `first_node_` on the tree's nodes.
  std::vector<kernels::Body> bodies_;
  std::vector<Interactions> interactions_;
};

}  // namespace truemap
