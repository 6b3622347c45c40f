#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// A few points that lie far outside all the rest, as a fill code or a slip of the keyboard does.
struct FarPoints {
  std::vector<Index> rows;  ///< Rising.
  Index center = 0;         ///< A point among the rest.
  double factor = 0;        ///< How many times farther out the farthest lies than the rest.
  std::string description;  ///< Names the farthest.
};

/// The distance between the two. If that is missing, the least from `row` to one of a few others
/// stands in for it, and failing that 0.
double reach_from(Index center, Index row, const Distances& distances);

FarPoints find_far_points(const Distances& distances, std::span<const std::string> row_names,
                          Run& run);

}  // namespace truemap
