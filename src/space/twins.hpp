#pragma once

#include <vector>

#include "base/random.hpp"
#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// For each point, the first row that duplicates it, which may be itself. Takes linear time.
std::vector<Index> find_first_twins(const Distances& distances, Run& run);

/// The rows that are their own first twin, in random order.
std::vector<Index> shuffled_first_twins(std::span<const Index> first_twins, Random random);

}  // namespace truemap
