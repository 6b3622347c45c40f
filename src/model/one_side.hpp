#pragma once

#include <span>
#include <vector>

#include "space/row_ranker.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// How many of a new row's neighbours have a say in where it belongs.
inline constexpr std::size_t kVotingNeighbors = 12;

/// Those of a new row's nearest that lie together in the map, still nearest first. Where a tear
/// parts them this is one side, as a point between both sides would be near neither.
std::vector<Neighbor> neighbors_on_one_side(std::span<const Neighbor> nearest, const Matrix& map);

}  // namespace truemap
