#pragma once

#include "truemap/matrix.hpp"

namespace truemap {

/// The map's extent along its longest axis.
double width_of(const Matrix& map);

}  // namespace truemap
