#pragma once

#include <vector>

#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// For each point, the first row that duplicates it, which may be itself. Takes linear time.
std::vector<Index> find_first_twins(const Distances& distances, Run& run);

}  // namespace truemap
