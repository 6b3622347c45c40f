#pragma once

#include "diagnose/both_spaces.hpp"
#include "truemap/inspect.hpp"

namespace truemap {

DistancePairs sample_distance_pairs(const Spaces& spaces, Run& run);

/// Fills in ρ, the median stretch and how many pairs they come from.
void score_distance_pairs(const Spaces& spaces, Diagnosis& diagnosis, Run& run);

}  // namespace truemap
