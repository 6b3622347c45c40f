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

/// Turns each row's first twin into the number of its distinct point. Returns those points' rows.
std::vector<Index> number_distinct(std::span<Index> first_twins);

}  // namespace truemap
