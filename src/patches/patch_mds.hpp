#pragma once

#include "base/run.hpp"
#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// Unrolls a sheet by scaling overlapping patches and fitting them together. docs/manifolds.md has
/// the steps.
MapResult map_by_patches(const Space& space, const MapOptions& options, Run& run);

}  // namespace truemap
