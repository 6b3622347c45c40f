#pragma once

#include <span>

#include "base/run.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// Minus the log-likelihood of one cell of `rows`, on average, if each column is a Gaussian process
/// on the map with the covariance s · (exp(−e² / 2) + ν · I), for the best s. `unknowns` holds the
/// map row after row, and last √N · log ν, which makes it about as stiff as a coordinate.
double gplvm_cost(const Matrix& rows, std::span<const double> unknowns, std::span<double> gradient,
                  Run& run);

}  // namespace truemap
