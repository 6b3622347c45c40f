#pragma once

#include <span>
#include <vector>

#include "findings/links.hpp"

namespace truemap {

/// Cuts each island into well linked sets of points, between which any gap within it should lie.
/// Strays, and sets too small to test, go with the points that they are linked to. `labels` may be
/// empty. A row that takes no part in `links`, or is linked to no set, gets -1.
std::vector<int> find_communities(const NeighborLinks& links, std::span<const int> island_of,
                                  std::span<const int> labels, Run& run);

}  // namespace truemap
