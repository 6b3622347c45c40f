#pragma once

#include <algorithm>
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

/// Each column's median over a few rows. Unlike a mean, it stays among the bulk of the points
/// whatever lies far out.
template <class T>
std::vector<double> rough_medians(const MatrixView<T>& view) {
  constexpr std::size_t kRowsLookedAt = 255;
  std::vector<double> medians(view.cols);
  std::vector<double> sample(std::min(view.rows, kRowsLookedAt));
  for (std::size_t c = 0; c < view.cols; ++c) {
    for (std::size_t i = 0; i < sample.size(); ++i)
      sample[i] = view(i * view.rows / sample.size(), c);
    medians[c] = quantile(sample, 0.5);
  }
  return medians;
}

/// Ties share their mean rank. 0 where one side has no spread.
double spearman(std::span<const double> first, std::span<const double> second, Run& run);

/// `begin`, `begin + 1` and so on, up to below `end`.
std::vector<Index> index_range(std::size_t begin, std::size_t end);

}  // namespace truemap
