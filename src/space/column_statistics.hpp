#pragma once

#include <cstdint>
#include <vector>

#include "space/values.hpp"

namespace truemap {

struct ColumnStatistics {
  std::vector<double> mean;
  std::vector<double> deviation;  ///< Over N, and exactly 0 for a constant column.
  std::vector<double> least;
  std::vector<double> most;
  /// As `used_columns`. The members above have a value for each slot.
  std::vector<std::int32_t> used;

  double widest_range() const;
  /// The largest absolute value.
  double magnitude() const;
  /// A power of two that brings the differences between rows near 1.
  double unit() const;
};

ColumnStatistics describe_columns(const DataView& view, Run& run);

/// Gives each varying column a deviation of 1 and a mean of 0. With `keep_zeros`, sparse rows keep
/// their means and stay sparse, which changes no distance that a shift leaves alone. Where a
/// column has no deviation, a value from its least to its most counts as its mean.
Values standardize(const DataView& view, const ColumnStatistics& columns, bool keep_zeros);

}  // namespace truemap
