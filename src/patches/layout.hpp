#pragma once

#include <vector>

#include "patches/choice.hpp"
#include "patches/rigid_motion.hpp"

namespace truemap::patches {

struct PlacedPatch : FlatPatch {
  RigidMotion motion;
  /// Up to 1. It falls as the patch bulges more than most, as one that bridges two layers does.
  double trust = 1;
  /// The root mean square distance between the members' places in the patch and in the map, as a
  /// share of the patch's radius. Each counts as at most `kMostResidual`.
  double residual = 0;
  /// The members that the map has far from where this patch puts them.
  std::vector<Index> outvoted;

  /// From 1 for a point that lies where the patch puts it, down to 0 for one too far to be heard.
  double agreement(double squared_gap) const;
  /// From 1 at the patch's centre, falling towards its rim, where flattening distorts most.
  double centrality(std::span<const double> place) const;
};

inline constexpr double kMostResidual = 0.5;

/// Patches in their places, and the map of their members.
struct PatchLayout {
  std::vector<PlacedPatch> patches;
  Matrix map;
  /// For each point, itself if it is a patch's member, and else the nearest member along the graph.
  std::vector<Index> nearest_members;
  /// How many of the patches were added, to join parts that share too few points.
  std::size_t joints = 0;
  /// That of the median patch.
  double bulge = 0;
  bool converged = true;
};

/// Lays the patches flat and attaches them one at a time, those with most overlap and trust first.
/// Each follows the majority of its placed members, so a few that bridge two layers do no harm.
PatchLayout stitch(const Distances& distances, const Walk& walk, const Choice& choice,
                   std::size_t dimensions, Run& run);

/// Lays each patch anew where `sketch` has its members. Stitching can fold a sheet for good where
/// patches are poor, and a sketch that has no short cuts cannot.
void lay_on(PatchLayout& layout, Matrix sketch, Run& run);

/// Moves all patches and points until they agree best, and measures the residuals.
void polish(PatchLayout& layout, Run& run);

}  // namespace truemap::patches
