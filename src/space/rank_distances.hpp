#pragma once

#include <memory>

#include "space/rank_tables.hpp"

namespace truemap {

/// rank^(1/`dimensions`), by the lesser of the ranks that a pair has in `base` from its two ends.
/// The arguments must outlive the result.
std::unique_ptr<Distances> rank_distances(const Distances& base, const RankTables& tables,
                                          std::size_t dimensions);

}  // namespace truemap
