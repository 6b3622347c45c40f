#pragma once

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

MapResult map_by_kernel_pca(const Space& space, const MapOptions& options, Run& run);

/// ε of the kernel exp(−d² / ε²), in the unit of `distances`.
double kernel_bandwidth(const Distances& distances, const MapOptions& options, Run& run);

/// The distance in the kernel's feature space, scaled so that short ones stay as they are. Kernel
/// PCA is classical scaling of these.
double kernel_distance(double distance, double bandwidth);

}  // namespace truemap
