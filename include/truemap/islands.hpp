#pragma once

#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

#include "truemap/matrix.hpp"

namespace truemap {

/// A part of a map with nearly empty space around it, at the size at which a map is printed.
struct Island {
  std::size_t size = 0;
  /// One of its points, near its middle. `y` is 0 in a map of one axis.
  double x = 0;
  double y = 0;
  /// The cluster that most of its rows belong to. -1 where the data was not looked at.
  int cluster = -1;
};

enum class GapVerdict {
  Real,    ///< The data thins out between the two sides.
  False,   ///< The data runs on from one side to the other.
  Unclear  ///< The points do not show which.
};

/// "real", "false" or "unclear".
std::string_view name_of(GapVerdict verdict);

/// What the data shows between two sets of rows. Duplicates count once.
struct GapEvidence {
  GapVerdict verdict = GapVerdict::Unclear;
  /// How often a row has one of its 12 nearest on the other side.
  std::size_t links = 0;
  /// The density in the middle over that at the lower peak. NaN where the links alone decide, or
  /// nothing could be measured.
  double valley = std::numeric_limits<double>::quiet_NaN();
  /// Roughly, the chance of so clear a gap anywhere in data of this size that has none. It is at
  /// most 0.01 for a real gap.
  double p = 1;
  /// How many points the test looked at.
  std::size_t points = 0;
  /// Their histogram along the line from side a to side b, in equal bins. Empty if `points` is 0.
  std::vector<Index> counts_a;
  std::vector<Index> counts_b;
};

/// The space between two islands. `a` is below `b`.
struct Gap {
  int a = 0;
  int b = 0;
  GapEvidence evidence;
  /// A row of each island, close in the data, between which to draw a join.
  Index row_a = 0;
  Index row_b = 0;
};

/// A real gap that the map does not show, between two clusters within one island.
struct HiddenGap {
  int island = 0;
  /// The island's rows in each cluster, rising. `rows_a` is the smaller.
  std::vector<Index> rows_a;
  std::vector<Index> rows_b;
  GapEvidence evidence;
};

/// A map's islands, and the clusters that its data supports. Both are numbered from the largest.
struct Clustering {
  /// For each row. Both are -1 for a stray, which lies on no island.
  std::vector<int> island_of;
  std::vector<int> cluster_of;
  std::vector<Island> islands;
  /// Enough false and unclear gaps to join the islands of each cluster, and the gaps between
  /// neighbouring islands of different clusters. Ordered by `a` and then by `b`.
  std::vector<Gap> gaps;
  /// The one with the most `rows_a` comes first.
  std::vector<HiddenGap> hidden_gaps;
  int clusters = 0;
};

}  // namespace truemap
