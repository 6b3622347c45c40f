#pragma once

#include <vector>

#include "space/used_columns.hpp"

namespace truemap {

/// Sparse rows are centred by taking the mean's part off a sum afterwards. For a column that lies
/// far from 0, such as one of times, that would leave rounding error alone. So here such columns
/// are centred cell by cell, and their means are 0. Dense rows stay as they are.
struct OffsetsRemoved {
  /// `means` has one for each slot of `used`, and `unit` is above every column's range.
  OffsetsRemoved(const DataView& view, std::vector<double> means, double unit,
                 ColumnList used = {});

  Values rows;
  std::vector<double> mean;
};

}  // namespace truemap
