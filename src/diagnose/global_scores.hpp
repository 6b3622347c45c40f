#pragma once

#include <span>
#include <vector>

#include "truemap/check.hpp"

/// From the points' sums to the scores of the whole map. `Diagnosis::k` must be set.
namespace truemap {

std::vector<double> column_totals(const Matrix& sums);

void score_totals(std::span<const double> totals, std::size_t size, Diagnosis& diagnosis);

/// Corrects the `estimates` of all points by their mean error on a random `sample`, whose `exact`
/// sums then take their place. Returns the totals, and sets the scores' intervals. `exact` has the
/// sums under each plausible calibration, the best first, and the intervals span them all.
std::vector<double> correct_by_sample(Matrix& estimates, std::span<const Index> sample,
                                      std::span<const Matrix> exact, Diagnosis& diagnosis);

}  // namespace truemap
