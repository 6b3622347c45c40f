#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "mend/survey.hpp"

namespace truemap {

/// What it costs a point to stray from where it began, so that the map keeps its look.
struct Toll {
  const Positions& origins;
  /// The toll rises from nothing at half this distance to its full `price` at this one.
  float distance;
  float price;
};

/// Finds a better position for one point at a time, with all others held still.
class Mover {
 public:
  /// The arguments must outlive this object.
  Mover(const Truth& truth, const Survey& survey, const Prices& prices, const Toll& toll,
        const Positions& positions);

  /// Writes to `position` only if that lowers the cost.
  void improve(Index point, Random random, float* position);

 private:
  using Costs = std::array<float, kernels::kSpots>;

  /// A point to move in with, and what the wide ring costs there.
  struct Host {
    Index point;
    float wide_cost;
  };

  Index draw_host(Random& random) const;
  /// The most promising of a few, by a rough cost.
  Host choose_host(Random& random);
  float rough_false_cost_at(Index host) const;
  float wide_cost_at(Index host) const;
  /// Lists in `residents_` the host and its nearest, without the point.
  void list_residents(Index host);
  /// Lays the spots around the host. Where that is the point, the first spot is its own.
  bool scatter_spots(Index host, Random& random);
  Costs cost_of_spots(const Host& host);
  /// Returns a bit for the place of each true neighbour among them.
  unsigned describe_residents();
  void measure_bonds();
  Costs tolls() const;

  const Truth& truth_;
  const Survey& survey_;
  const Prices& prices_;
  const Toll& toll_;
  const Positions& positions_;

  Index point_ = 0;
  std::span<const Bond> bonds_;
  std::vector<Index> bonded_;
  /// For each point, its place in the list of `point_`.
  std::vector<std::uint8_t> places_;
  std::vector<float> patterns_;
  std::vector<float> spots_;
  std::vector<float> bond_squares_;
  std::vector<kernels::Tether> tethers_;
  std::vector<Index> residents_;
  std::array<kernels::Resident, Home::kNearest> described_{};
  std::array<float, Home::kNearest * kernels::kSpots> resident_squares_{};
};

}  // namespace truemap
