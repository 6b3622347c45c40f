#pragma once

#include "diagnose/point_sums.hpp"

namespace truemap {

/// Each point's nearest in both spaces, more than k of them.
struct NearestInBoth {
  const NeighborLists& data;
  const NeighborLists& map;
};

/// A few thousand random points, spread over the map as all points are. `unit` is its distances'.
std::vector<Index> choose_landmarks(const Matrix& map, double unit, Run& run);

/// Estimates of `sum_points` for all points, in linear time. A point's nearest count one by one,
/// and the landmarks stand for all the rest. No distance may be missing.
Matrix estimate_points(const Spaces& spaces, const NearestInBoth& nearest,
                       std::span<const Index> landmarks, const parts::Calibration& calibration,
                       Diagnosis* lists, Run& run);

}  // namespace truemap
