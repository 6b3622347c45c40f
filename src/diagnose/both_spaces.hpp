#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/run.hpp"
#include "space/row_ranker.hpp"
#include "truemap/check.hpp"

namespace truemap {

/// The data's distances and a map's.
struct Spaces {
  const Distances& data;
  const Distances& map;
};

/// One point's k nearest in each space, ranked in both.
struct RankedNeighbors {
  std::vector<RankedPoint> true_neighbors;
  std::vector<RankedPoint> map_neighbors;
  /// Whether the k-th neighbour and the next are equally far.
  bool tied_in_data = false;
  bool tied_in_map = false;
};

/// One point's distances to all others in both spaces, ready to be ranked. A pair that is missing
/// in the data is unknown in the map too.
struct PointDistances : RankedNeighbors {
  explicit PointDistances(const Spaces& spaces) : data(spaces.data), map(spaces.map) {}

  /// Fills the two lists with the k nearest of each space, ranked in the other.
  /// `nearest_in_data` has k + 1 entries where they are already known.
  void compare_neighbors(std::size_t k, std::span<const Neighbor> nearest_in_data = {});

  Index point = 0;
  std::span<const float> d;
  std::span<const float> e;
  RowRanker data;
  RowRanker map;
};

/// Gets a position in the list of points, that point's distances, and the worker's number.
using PointVisit =
    std::function<void(std::size_t position, PointDistances& from_point, std::size_t worker)>;

void for_each_point(const Spaces& spaces, std::span<const Index> points, std::string_view stage,
                    Run& run, const PointVisit& visit);

}  // namespace truemap
