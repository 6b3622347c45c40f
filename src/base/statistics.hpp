#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/run.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// The value that `share` of the others lie below: always one of `values`, which must have some.
double quantile(std::vector<double> values, double share);

/// The mean of the middle two where the count is even, and `if_empty` where it is 0.
double median(std::vector<double> values, double if_empty);

/// Ties share their mean rank. 0 where one side has no spread.
double spearman(std::span<const double> first, std::span<const double> second, Run& run);

/// `begin`, `begin + 1` and so on, up to below `end`.
std::vector<Index> index_range(std::size_t begin, std::size_t end);

}  // namespace truemap
