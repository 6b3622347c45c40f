#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

/// The methods that work on the neighbour graph. Each is in a file of its name.
namespace truemap {

MapResult map_by_isomap(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_ltsa(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_diffusion(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_mvu(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_lle(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_hessian_lle(const Space& space, const MapOptions& options, Run& run);
MapResult map_by_laplacian_eigenmap(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
