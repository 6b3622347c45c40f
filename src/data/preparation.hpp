#pragma once

#include <optional>
#include <string>
#include <vector>

#include "space/column_statistics.hpp"
#include "spectral/pca.hpp"
#include "truemap/data.hpp"

namespace truemap {

struct PreparedRows {
  Values values;
  std::vector<double> residuals;  ///< Each row's distance off the axes, where there was a PCA.
};

/// What `Data` did to its rows, so that the same can be done to later ones.
struct Preparation {
  DataOptions options;  ///< Without the rows' names.
  /// The columns' means and deviations as they were given. Empty for a matrix.
  ColumnStatistics given;
  /// Whether the rows were worked on as sparse ones, which rounds otherwise.
  bool is_sparse = false;
  std::optional<Basis> reduction;
  /// The rows' `held_out_residuals` under it. A model keeps them in its archive alone.
  std::vector<double> residuals;
  std::size_t columns = 0;  ///< How many were given.

  Values standardized(const DataView& view) const;
  /// Gives one of the first rows the very bits that it got then, and any row the same in any batch.
  PreparedRows apply(const DataView& view, Run& run) const;
};

}  // namespace truemap
