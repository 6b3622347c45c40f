#pragma once

#include <vector>

#include "truemap/read.hpp"
#include "truemap/results.hpp"

namespace truemap {

/// Maps that were read, as a series holds them. They have no diagnosis yet.
std::vector<CheckedMap> ready_to_check(std::vector<io::LoadedMap> loaded);

}  // namespace truemap
