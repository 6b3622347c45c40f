#pragma once

#include <memory>

#include "space/distances.hpp"
#include "space/metric.hpp"

/// The kinds of distance source. Each keeps reading `view`, which must outlive it.
namespace truemap {

std::unique_ptr<Distances> dense_distances(const DataView& view, RowMetric metric, Run& run);

/// `view` stores no zeros.
std::unique_ptr<Distances> sparse_distances(const SparseView& view, RowMetric metric);

/// `view` is dense and symmetric, with a diagonal of zeros and NaN for a missing pair.
std::unique_ptr<Distances> matrix_distances(const DataView& view, Run& run);

}  // namespace truemap
