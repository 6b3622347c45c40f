#pragma once

#include "space/space.hpp"
#include "stress/counted_rows.hpp"
#include "stress/schedule.hpp"

namespace truemap {

/// What either engine is given.
struct Problem {
  const Space& space;
  const MapOptions& options;
  DistanceSummary summary;
  Schedule schedule;
  /// The step's one radius, in the distances' unit, or 0.
  float radius = 0;
  std::size_t neighbors = 0;

  bool has_own_radii() const { return truemap::has_own_radii(schedule.recipe(), options); }
  /// Enough to part two points that start on one spot.
  double jitter() const { return 1e-4 * summary.low; }
};

}  // namespace truemap
