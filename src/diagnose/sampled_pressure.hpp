#pragma once

#include "diagnose/estimate_lists.hpp"
#include "diagnose/point_sums.hpp"

namespace truemap {

/// Floats of one distance differ by about this share, from one kernel to the next.
inline constexpr float kSameDistance = 4e-6F;

/// A list may end among tied points, so a sample stands for all from this distance on.
inline float sampled_from(std::span<const Neighbor> list) {
  return static_cast<float>(list.back().distance) * (1 - kSameDistance);
}

/// Adds to each point's `sums` an estimate of the false-neighbour pressure from the points
/// within σ on the map, but beyond its list in `on_map`. Few of a sample of the whole map
/// would fall there, so each part of the map has a sample of its own.
void add_sampled_pressure(const Spaces& spaces, const Matrix& map, const ListsInMap& on_map,
                          const parts::Calibration& calibration, Matrix& sums, Run& run);

}  // namespace truemap
