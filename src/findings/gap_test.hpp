#pragma once

#include <optional>
#include <span>
#include <vector>

#include "findings/links.hpp"
#include "truemap/islands.hpp"

namespace truemap {

struct TestedGap {
  GapEvidence evidence;
  /// A row of each set, close in the data. 0 for an empty set.
  Index row_a = 0;
  Index row_b = 0;
  /// For a real gap, the points of either set that lie beyond it and have a link across.
  std::vector<Index> astray;
};

/// The same gap, with sides a and b exchanged.
TestedGap reversed(TestedGap gap);

/// Whether the data has a gap between any two sets of rows. Other rows play no part, so a real gap
/// may have a third set in it. Several threads may call it at once, and its time is linear in the
/// sets' sizes.
TestedGap test_gap(const NeighborLinks& links, std::span<const Index> a, std::span<const Index> b);

/// The same if the gap is real, and else nothing, which is quicker.
std::optional<TestedGap> find_real_gap(const NeighborLinks& links, std::span<const Index> a,
                                       std::span<const Index> b);

/// Whether `map` has a valley between the sets, by a milder form of the same test. If the map is
/// the data, it has one for every real gap.
bool map_shows_gap(const NeighborLinks& links, const Distances& map, std::span<const Index> a,
                   std::span<const Index> b);

/// Whether `map` draws the links between the sets longer than it draws the others there. If it does
/// not, a space between them is one that the sample has too, and no fault of the map.
bool map_widens_gap(const NeighborLinks& links, const Distances& map, std::span<const Index> a,
                    std::span<const Index> b);

}  // namespace truemap
