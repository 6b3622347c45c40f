#pragma once

#include "space/nearest.hpp"

namespace truemap {

/// The links of `DataOptions::neighbor_graph`, measured and sorted. A row keeps at most its 256
/// nearest. Throws `InputError` for a graph that cannot be of these points.
NeighborLists measure_given_neighbors(const Distances& distances, const DataView& graph, Run& run);

/// The same lists, with unknown entries added up to `k`.
NeighborLists padded(const NeighborLists& lists, std::size_t k);

}  // namespace truemap
