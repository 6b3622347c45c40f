#pragma once

#include <map>
#include <vector>

#include "findings/merging.hpp"
#include "findings/shares.hpp"

namespace truemap {

/// Real gaps, with the cluster of the lower number as side a.
using ClusterGaps = std::map<SetPair, TestedGap>;

/// `Clustering::gaps`.
std::vector<Gap> judge_island_gaps(const NeighborLinks& links, const Distances& map,
                                   const Shares& shares, const ClusterGaps& cluster_gaps, Run& run);

}  // namespace truemap
