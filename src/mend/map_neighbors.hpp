#pragma once

#include <array>
#include <span>
#include <vector>

#include "mend/cost_weights.hpp"
#include "mend/data_neighbors.hpp"
#include "space/map_search.hpp"

namespace truemap {

/// A point's mean cost of each kind.
struct Faults {
  double false_neighbors = 0;
  double tears = 0;

  double total() const { return false_neighbors + tears; }
};

/// What a point has around it on the map.
struct PointState {
  static constexpr std::size_t kNearest = 32;
  static constexpr std::size_t kWide = 16;

  std::array<Index, kNearest> nearest;
  /// An even sample of the wide ring.
  std::array<Index, kWide> wide;
  kernels::Rings rings;
  float false_cost;
  float tear_cost;
  float wide_cost;
  /// The mean `wide_cost` of its nearest.
  float usual_wide_cost;
  /// Whether its nearest on the map are those in the data.
  bool faultless;
};

/// The state of a map, as far as mending needs it.
class MapNeighbors {
 public:
  /// `in_data` and `positions` must outlive this object.
  MapNeighbors(const DataNeighbors& in_data, const Positions& positions);

  /// Looks at the positions as they now are. `round` varies the samples.
  Faults update(const CostWeights& weights, std::size_t round, Run& run);

  /// All points, in an order that keeps near ones together.
  std::span<const Index> order() const { return order_; }
  const PointState& state(Index point) const { return states_[point]; }
  std::span<const Index> nearest(Index point) const {
    return std::span(states_[point].nearest).first(listed_);
  }
  const RankTables& tables() const { return tables_; }
  bool has_wide_rings() const {
    return static_cast<float>(states_.size()) > 2 * CostWeights::kWideRing;
  }

  /// What `point` would cost for its own wide ring, were that the one of `target`.
  float wide_cost(Index point, Index target, const CostWeights& weights) const;

 private:
  void find_nearest(const MapSearch& search, const CostWeights& weights, Run& run);
  void measure_rings(Index point, std::span<const float> squares, const CostWeights& weights);
  void rank_far(Run& run);
  void measure_tears(Index point, const CostWeights& weights);
  void sample_wide_rings(const CostWeights& weights, std::size_t round, Run& run);

  /// Calls `visit(place)` for each place in `order()`, on all threads.
  template <class Visit>
  void for_each_place(Run& run, Visit visit) const;

  const DataNeighbors& in_data_;
  const Positions& positions_;
  std::size_t listed_;
  std::vector<Index> order_;
  std::vector<PointState> states_;
  RankTables tables_;
};

}  // namespace truemap
