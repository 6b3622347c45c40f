#pragma once

#include "truemap/matrix.hpp"

namespace truemap {

/// The map's extent along its longest axis, without the few points that may lie far outside it.
double width_of(const Matrix& map);

}  // namespace truemap
