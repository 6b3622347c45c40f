#pragma once

#include <string>
#include <vector>

#include "model/state.hpp"

namespace truemap {

/// `rows` in the model's order of columns, checked, and prepared as the fitted rows were.
PreparedRows prepare_new_rows(const ModelState& model, const DataView& rows,
                              const PlaceOptions& options, std::vector<std::string>& notes,
                              Run& run);

}  // namespace truemap
