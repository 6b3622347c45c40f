#pragma once

#include <memory>
#include <vector>

#include "patches/layout.hpp"

namespace truemap::patches {

/// The points that patches are made of. Each stands for the cell of points around it.
struct Landmarks {
  /// `count` points at random, or all of them in their order.
  Landmarks(const Distances& all, const NeighborGraph& graph, const Walk& full_walk,
            std::size_t count, Run& run);

  std::size_t size() const { return points.size(); }
  /// A rough map by shortest paths, which has fewer axes than asked for where it fails.
  Matrix sketch(std::size_t dimensions, Run& run) const;

  std::vector<Index> points;
  std::vector<std::vector<Index>> cells;
  std::unique_ptr<Distances> distances;
  Walk walk;
};

struct Placement {
  Matrix map;
  /// For each point, the patch that it lies in best.
  std::vector<Index> best_patches;
};

/// Places each point by the patches of its landmark: where its best patch puts it, blended with
/// those that agree, so that no seams show.
Placement place_all(const Distances& all, const Landmarks& landmarks, const PatchLayout& layout,
                    Run& run);

}  // namespace truemap::patches
