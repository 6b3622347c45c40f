#pragma once

#include "kernels/forces.hpp"
#include "space/kd_tree.hpp"
#include "stress/level.hpp"

namespace truemap {

struct Sweeps {
  kernels::Weighting weighting;
  /// What the weight of neighbours in the data is multiplied by.
  float gain = 1;
  /// Whether pairs weigh that are neither neighbours in the data nor near in the map.
  bool far_pairs_weigh = false;
  int count = 0;
};

/// Spring relaxation in linear time. Each point feels its neighbours in the data, and a sample of
/// the other points that is drawn anew for each sweep.
void relax_by_sampling(const Level& level, const Sweeps& sweeps, Positions& positions, Run& run);

}  // namespace truemap
