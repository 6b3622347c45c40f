#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "kernels/neighbor_springs.hpp"
#include "kernels/rank_lookup.hpp"

/// What a point would cost at each of a few spots on a map. A row has a number for each spot.
namespace truemap::kernels {

inline constexpr std::size_t kSpots = kWidestVector;

/// The k at which neighbourhoods are judged.
inline constexpr std::array<float, 7> kRingSizes{1, 3, 5, 8, 12, 20, 30};
/// Padded to whole vectors.
using ByRing = std::array<float, 8>;

/// `squares` gets a row for each of `points`: its squared distances to `spots`, which has a row for
/// each axis.
void square_gaps(const MapPoints& map, std::span<const Index> points, const float* spots,
                 float* squares);

/// A true neighbour costs `weight` for each rank on the map beyond `slack`.
struct TearPenalty {
  float weight = 0;
  float slack = 0;
};

/// A point's rings: their squared radii, and what changes when another point pushes the last member
/// out. The second of each pair is for one that was within already.
struct Rings {
  std::array<ByRing, 2> limits;
  std::array<ByRing, 2> push_costs;
};

/// One of the points around the spots.
struct NearbyPoint {
  const Rings* rings;
  float square;      ///< Its squared distance to where the point is now.
  float rank;        ///< In the data, from the point,
  float point_rank;  ///< and that of the point from it.
  TearPenalty tear;
};

/// What a member of a ring costs for each rank in the data beyond the ring's size, and what the
/// first such rank costs on top.
struct RingWeights {
  ByRing per_rank{};
  ByRing per_miss{};
};

/// `squares` has a row for each nearby point. They are ranked among themselves, ties by their
/// order.
void add_nearby_costs(const RingWeights& weights, std::span<const NearbyPoint> nearby_points,
                      const float* squares, float* costs);

/// A true neighbour whose rank comes from a table of square roots.
struct TearTerm {
  const float* table;
  const float* squares;  ///< A row.
  TearPenalty penalty;
};

void add_tear_costs(const KnotValues& roots, std::span<const TearTerm> terms, float* costs);

}  // namespace truemap::kernels
