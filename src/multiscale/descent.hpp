#pragma once

#include "multiscale/affinities.hpp"
#include "space/kd_tree.hpp"

namespace truemap {

struct DescentPlan {
  int steps;
  /// Attraction is exaggerated by the first at the start, and eases to the second.
  float early_exaggeration;
  float exaggeration;
  /// How firmly the map is held to its model, whatever the scale of either.
  float anchor;
  /// As for `Anchor`.
  float thinnest;
  /// The share by which each step of the middle stretch enlarges the map. Left to its forces, a
  /// large map spends most of its steps on growing.
  float growth;
};

/// Moves `map`, which has 2 or 3 axes, down the gradient of KL(P ‖ Q). `model` is the centred
/// layout that the anchor holds it to.
void descend(const Affinities& affinities, const Positions& model, const DescentPlan& plan,
             Positions& map, Run& run);

}  // namespace truemap
