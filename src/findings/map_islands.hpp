#pragma once

#include <span>
#include <vector>

#include "base/run.hpp"
#include "space/kd_tree.hpp"
#include "truemap/islands.hpp"

namespace truemap {

struct MapIslands {
  std::vector<int> island_of;  ///< -1 for a stray.
  std::vector<Island> islands;
};

/// The map as it is printed: its first three axes, in dots, of which 200 span its longest side.
/// Points far outside the rest do not count towards that side.
Positions printed(const Matrix& map);

/// The fewest points that make an island among so many.
std::size_t smallest_island(std::size_t points);

/// What the eye sees as apart. There is at least one island, and a collapsed map has just one.
MapIslands find_islands(const Matrix& map, Run& run);

/// The same for `rows` alone, where `dots` is `printed(map)`: they keep the size that they have in
/// the whole map. `island_of` goes by the place in `rows`, and is empty if they are.
MapIslands find_islands(const Matrix& map, const Positions& dots, std::span<const Index> rows,
                        Run& run);

}  // namespace truemap
