#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "patches/walk.hpp"
#include "space/distances.hpp"

/// The three ways of covering points with overlapping patches.
namespace truemap::patches {

using Group = std::vector<Index>;

/// Of k-means, which needs to come only near to its end.
inline constexpr int kRounds = 6;

struct PatchShape {
  std::size_t size = 0;  ///< K, at most the number of points.
  double overlap = 0;    ///< α.

  /// How many points a patch has to itself before it grows.
  double core() const { return (1 - overlap) * static_cast<double>(size); }
  std::size_t borrowed() const { return size - static_cast<std::size_t>(std::lround(core())); }
};

struct Choice {
  std::vector<Group> patches;
  std::vector<std::string> notes;
};

/// Clusters in the diffusion map, each grown by the points that the walk carries it to.
Choice diffusion_patches(const Walk& walk, const PatchShape& shape, Run& run);

/// Section 2.1 of Lancewicki and Aladjem: of the K-point neighbourhoods that have at least αK
/// points covered, the one with most new points comes next.
Choice cover_patches(const Distances& distances, const PatchShape& shape, Run& run);

/// Clusters of k-means, each grown by the points nearest to its mean.
Choice cluster_patches(const Distances& distances, const PatchShape& shape, Run& run);

}  // namespace truemap::patches
