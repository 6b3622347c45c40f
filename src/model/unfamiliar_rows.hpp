#pragma once

#include <vector>

#include "model/new_rows.hpp"

namespace truemap {

/// Notes where chance does not explain the unfamiliar rows, and with `options.score` gives each row
/// its familiarity. `gaps` has each row's distance to the nearest fitted one, or nothing where
/// placing needed none.
void judge_familiarity(const ModelState& model, const PreparedRows& prepared,
                       std::vector<double> gaps, const PlaceOptions& options, Placement& result,
                       Run& run);

}  // namespace truemap
