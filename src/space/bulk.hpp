#pragma once

#include <memory>

#include "space/space.hpp"

namespace truemap {

/// Null, unless far points lie so far out that floats lose the distances among the rest. Then the
/// same space, with a copy of a central row in place of each far one.
std::unique_ptr<Space> bulk_if_drowned(const Space& space, Run& run);

}  // namespace truemap
