#pragma once

#include <vector>

#include "spectral/pca.hpp"

namespace truemap {

/// Each row's squared distance from the basis's mean, in its unit.
std::vector<double> squares_from_mean(const DataView& view, const Basis& basis, Run& run);

/// Each row's distance off the axes. `scores` is what `project` gave for the rows.
std::vector<double> residuals(const DataView& view, const Basis& basis, const Matrix& scores,
                              Run& run);

/// For the rows that the axes were found from: about what each would have, had it been left out.
std::vector<double> held_out_residuals(const DataView& view, const Basis& basis,
                                       const Matrix& scores, Run& run);

}  // namespace truemap
