#pragma once

#include <span>

#include "stress/schedule.hpp"

namespace truemap {

struct Effort {
  int passes = 0;
  int relaxations = 0;
  /// Only Sammon's stress, whose weights do not move with the map, can tell which try is best.
  int tries = 1;
};

/// Small inputs need many passes, and can afford them.
Effort effort_for(std::size_t points, const Recipe& recipe);

/// Pivot descent and then spring relaxation, over all pairs of `points`, which come in random
/// order. `radii` and the rows of `map` go by a point's own number, and are in the distances' unit.
void run_exact_engine(const Distances& distances, std::span<const Index> points,
                      const Schedule& schedule, std::span<const float> radii, const Effort& effort,
                      Matrix& map, Run& run);

}  // namespace truemap
