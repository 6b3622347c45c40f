#pragma once

#include "diagnose/estimate_lists.hpp"
#include "diagnose/point_sums.hpp"

namespace truemap {

/// Each point's nearest in both spaces, more than k of them.
struct NearestInBoth {
  const NeighborLists& data;
  const ListsInMap& map;
};

/// Estimates of `sum_points` for all points, in linear time. A point's nearest count one by one,
/// and samples stand for all the rest. No distance may be missing.
Matrix estimate_points(const Spaces& spaces, const Matrix& map, const NearestInBoth& nearest,
                       const parts::Calibration& calibration, Diagnosis* lists, Run& run);

}  // namespace truemap
