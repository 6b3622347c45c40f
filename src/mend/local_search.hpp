#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "mend/map_neighbors.hpp"

namespace truemap {

/// What it costs a point to stray from where it began, so that the map keeps its look.
struct MovePenalty {
  const Positions& origins;
  /// It rises from nothing at half this distance to its full `penalty` at this one.
  float distance;
  float penalty;
  /// It also pays up to `crowding` for a spot where it has much less room than it or its new
  /// neighbours began with. Noisy data would otherwise pile up on the points that are near to all.
  std::span<const float> spacings;
  float crowding;
};

/// Finds a better position for one point at a time, with all others held still.
class LocalSearch {
 public:
  /// The arguments must outlive this object.
  LocalSearch(const DataNeighbors& in_data, const MapNeighbors& in_map, const CostWeights& weights,
              const MovePenalty& move_penalty, const Positions& positions);

  /// Writes to `position` only if that lowers the cost.
  void improve(Index point, Random random, float* position);

 private:
  using Costs = std::array<float, kernels::kSpots>;

  /// A point to move next to, and what the wide ring costs there.
  struct Destination {
    Index point;
    float wide_cost;
  };

  Index draw_target(Random& random) const;
  /// The most promising of a few, by a rough cost.
  Destination choose_destination(Random& random);
  float rough_false_cost_at(Index target) const;
  float wide_cost_at(Index target) const;
  /// Lists in `nearby_` the target and its nearest, without the point.
  void list_nearby(Index target);
  /// Lays the spots around the target. Where that is the point, the first spot is its own.
  bool scatter_spots(Index target, Random& random);
  Costs cost_of_spots(const Destination& target);
  /// Returns a bit for the place of each true neighbour among them.
  unsigned describe_nearby();
  void measure_links();
  Costs move_penalties() const;
  void add_crowding(Index target, Costs& costs) const;

  const DataNeighbors& in_data_;
  const MapNeighbors& in_map_;
  const CostWeights& weights_;
  const MovePenalty& move_penalty_;
  const Positions& positions_;

  Index point_ = 0;
  std::span<const NeighborLink> links_;
  std::vector<Index> linked_;
  /// For each point, its place in the list of `point_`.
  std::vector<std::uint8_t> places_;
  std::vector<float> patterns_;
  std::vector<float> spots_;
  std::vector<float> link_squares_;
  std::vector<kernels::TearTerm> tear_terms_;
  std::vector<Index> nearby_;
  std::array<kernels::NearbyPoint, PointState::kNearest> described_{};
  std::array<float, PointState::kNearest * kernels::kSpots> nearby_squares_{};
};

}  // namespace truemap
