#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

/// The methods that model the data as a function of the map. Each is in a file of its name.
namespace truemap {

MapResult map_by_som(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_gtm(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_gplvm(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
