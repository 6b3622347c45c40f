#pragma once

#include "space/column_statistics.hpp"
#include "spectral/axes.hpp"
#include "spectral/eigenpairs.hpp"

namespace truemap {

/// The first `count` principal components. Sparse rows are centred without being made dense. The
/// axes have a row for each slot of `columns`.
Projection principal_components(const DataView& view, const ColumnStatistics& columns,
                                std::size_t count, Accuracy accuracy, Run& run);

/// What takes a row to its principal components.
struct Basis {
  std::vector<double> mean;
  double unit = 1;                 ///< That of the rows' `ColumnStatistics`.
  Matrix axes;                     ///< A row for each slot.
  std::vector<std::int32_t> used;  ///< As in the rows' `ColumnStatistics`.
};

/// Gives the rows that the axes were found from the same bits as `principal_components` did.
Matrix project(const DataView& view, const Basis& basis, Run& run);

/// `points` along their first `count` principal axes, without those that they do not spread along.
Matrix along_principal_axes(const Matrix& points, std::size_t count, Run& run);

/// A user's starting map for so many rows, along its principal axes and near 1 in size. Throws
/// `InputError` if it is no such map, or has no spread.
Matrix given_start(const Matrix& start, std::size_t rows, Run& run);

}  // namespace truemap
