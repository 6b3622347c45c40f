#pragma once

#include <vector>

#include "kernels/neighbor_springs.hpp"
#include "space/ivf_search.hpp"

namespace truemap {

/// The first few of the points that the multilevel engine maps, and who is near whom among them.
/// Points go by their place in `source`.
struct Level {
  /// `nearest` has each point's neighbours.
  Level(const Distances& source, const Links& nearest, std::vector<float> point_radii, Run& run);

  /// To the neighbours within the point's radius, and to those that have it within theirs. A mutual
  /// neighbour comes twice.
  kernels::SpringLists springs() const { return {starts.data(), targets.data(), lengths.data()}; }

  const Distances& distances;
  std::vector<float> radii;
  std::vector<std::size_t> starts;
  std::vector<Index> targets;
  std::vector<float> lengths;
};

}  // namespace truemap
