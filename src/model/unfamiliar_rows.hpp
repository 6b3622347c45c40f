#pragma once

#include <vector>

#include "model/new_rows.hpp"

namespace truemap {

/// Each new row's distance to the nearest fitted one.
struct NearestGaps {
  std::vector<double> values;
  /// Else they are upper bounds: an index can miss the nearest, and a projection seeks none.
  bool are_exact = false;
};

/// Notes where chance does not explain the unfamiliar rows. With `options.score`, which needs exact
/// gaps, it gives each row its familiarity.
void judge_familiarity(const ModelState& model, const PreparedRows& prepared, NearestGaps gaps,
                       const PlaceOptions& options, Placement& result, Run& run);

}  // namespace truemap
