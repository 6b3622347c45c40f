#pragma once

#include <span>

#include "findings/links.hpp"
#include "truemap/islands.hpp"

namespace truemap {

/// The islands of `map`, the clusters of the data, and the gaps where the two agree or differ.
/// `labels` only suggests where to look for a gap: it is empty, or has a code for each row, with -1
/// for none. The seed plays no part. Throws `InputError` unless `map` has a finite row for each.
Clustering find_clusters(const NeighborLinks& links, const Matrix& map, std::span<const int> labels,
                         Run& run);

}  // namespace truemap
