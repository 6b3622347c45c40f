#pragma once

#include <span>
#include <vector>

#include "space/distances.hpp"

namespace truemap::patches {

/// A patch, laid flat by classical scaling.
struct FlatPatch {
  std::vector<Index> members;
  /// A row for each member, centred.
  Matrix coordinates;
  /// Points that were chosen for the patch, but lie too far off its plane to be members.
  std::vector<Index> strays;

  /// The members' mean squared distances from the centre within the plane, and from the plane.
  double spread = 0;
  double thickness = 0;
  /// The variance along the first axis that is left out, as a share of that along the last kept.
  double bulge = 0;

  /// Gower's formula. From a point's distances to the members, it writes the point's coordinates
  /// and returns its squared distance from the plane, which is not finite if one is unknown.
  double project(std::span<const float> distances, std::span<double> out) const;
  /// The same, but unknown distances become those within the plane, unless too few are known.
  double project_filling_in(std::span<float> distances, std::span<double> out) const;

  /// What `project` needs: each member's mean squared distance to all, and each axis's eigenvalue.
  std::vector<double> mean_squares;
  std::vector<double> eigenvalues;
};

/// Of all `points`. An unknown distance is taken to be that within the plane.
FlatPatch flatten(const Distances& distances, std::vector<Index> points, std::size_t dimensions);

/// The same, but points far off the plane, such as those of another layer, become strays.
FlatPatch flatten_without_strays(const Distances& distances, const std::vector<Index>& points,
                                 std::size_t dimensions);

}  // namespace truemap::patches
