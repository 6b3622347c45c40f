#pragma once

#include <vector>

#include "space/subset.hpp"
#include "stress/stress.hpp"

namespace truemap {

/// Whether the weight is a step at each point's distance to one of its neighbours.
inline bool has_own_radii(const Recipe& recipe, const MapOptions& options) {
  return recipe.weight == Weight::Step && !options.radius;
}

/// The rows whose pairs have weight. Under one weight for all points, copies of a row count once:
/// their zeros would skew the distances that set it, and their springs outweigh all others. A
/// radius of a point's own takes in only so many, so there every row counts.
struct CountedRows {
  /// `all` must outlive it.
  CountedRows(const Distances& all, const Recipe& recipe, const MapOptions& options, Run& run);

  /// For each row, the point that stands for it.
  std::vector<Index> point_of;
  Subset points;
};

}  // namespace truemap
