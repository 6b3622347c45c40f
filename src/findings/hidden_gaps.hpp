#pragma once

#include <vector>

#include "findings/links.hpp"
#include "findings/shares.hpp"
#include "space/kd_tree.hpp"

namespace truemap {

/// `Clustering::hidden_gaps`. `dots` is the map as it is printed.
std::vector<HiddenGap> find_hidden_gaps(const NeighborLinks& links, const Distances& map,
                                        const Positions& dots, const Shares& shares, Run& run);

}  // namespace truemap
