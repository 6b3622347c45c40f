#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

MapResult map_by_nonmetric_mds(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
