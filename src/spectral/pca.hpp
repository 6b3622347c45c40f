#pragma once

#include "space/column_statistics.hpp"
#include "spectral/axes.hpp"
#include "spectral/eigenpairs.hpp"

namespace truemap {

/// The first `count` principal components. Sparse rows are centred without being made dense.
Projection principal_components(const DataView& view, const ColumnStatistics& columns,
                                std::size_t count, Accuracy accuracy, Run& run);

}  // namespace truemap
