#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// Local MDS on the roots of ranks, and then mending.
MapResult map_by_ranks(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
