#pragma once

#include <string>

#include "space/distinct_points.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// What a method on the neighbour graph works from.
class Manifold : public DistinctPoints {
 public:
  using DistinctPoints::DistinctPoints;

  /// The map of all rows, from that of the distinct points: centred, oriented, and filled up to
  /// `dimensions` with axes of 0.
  MapResult result(const Matrix& coordinates, int dimensions, std::string summary) const;
};

}  // namespace truemap
