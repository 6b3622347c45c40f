#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

MapResult map_by_multiscale(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
