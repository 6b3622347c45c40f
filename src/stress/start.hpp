#pragma once

#include "space/subset.hpp"
#include "stress/problem.hpp"

namespace truemap {

/// Where the descent starts, in the distances' unit: the user's map brought to the data's scale, or
/// else classical scaling, or Isomap where many pairs are missing. A jitter parts points that fall
/// on one spot, except for twins, which start together, feel the same forces and so stay together.
Matrix starting_map(const Problem& problem, Run& run);

/// The same for some of the points, none of them a far one.
Matrix starting_map(const Problem& problem, const Subset& points, Run& run);

}  // namespace truemap
