#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

MapResult map_by_pca(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_classical_mds(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
