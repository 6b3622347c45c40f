#pragma once

#include <array>
#include <vector>

#include "truemap/matrix.hpp"

namespace truemap {

/// The Delaunay triangles of a map with two axes, as seen from each point.
struct Triangulation {
  /// For each point, the first one on its spot, which stands for all of them.
  std::vector<Index> first_on_spot;
  /// For each such first point, the other two corners of each of its triangles.
  std::vector<std::vector<std::array<Index, 2>>> far_sides;
};

/// Points within a billionth of the map's width may share a spot.
Triangulation triangulate(const Matrix& map);

}  // namespace truemap
