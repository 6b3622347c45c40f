#include "kernels/spots.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/spots.cpp"
#include <hwy/foreach_target.h>

#include "kernels/knots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

void gaps_loop(const MapPoints& given, std::span<const Index> points, const float* spots,
               float* squares) {
  const MapPoints map = given;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float* position = map.positions + points[i] * map.dimensions;
    for (std::size_t lane = 0; lane < kSpots; lane += kLanes) {
      Floats sum = all(0);
      for (std::size_t axis = 0; axis < map.dimensions; ++axis) {
        const Floats gap = load(spots + axis * kSpots + lane) - all(position[axis]);
        sum = sum + gap * gap;
      }
      store(sum, squares + i * kSpots + lane);
    }
  }
}

HWY_INLINE Floats add_tear(const TearPenalty& penalty, Floats rank, Floats sum) {
  return hn::MulAdd(all(penalty.weight), hn::Max(rank - all(penalty.slack), all(0)), sum);
}

/// The rank of row `own` among all rows, at each spot.
HWY_INLINE void rank_among(const float* squares, std::size_t count, std::size_t own,
                           Counts* ranks) {
  const auto at = [squares](std::size_t row, std::size_t part)
                      HWY_ATTR { return load(squares + row * kSpots + part * kLanes); };
  for (std::size_t part = 0; part < kParts; ++part) ranks[part] = hn::Set(kCounts, 1);
  for (std::size_t other = 0; other < own; ++other) {
    for (std::size_t part = 0; part < kParts; ++part) {
      ranks[part] = count_in(ranks[part], at(own, part) >= at(other, part));
    }
  }
  for (std::size_t other = own + 1; other < count; ++other) {
    for (std::size_t part = 0; part < kParts; ++part) {
      ranks[part] = count_in(ranks[part], at(own, part) > at(other, part));
    }
  }
}

/// What a nearby point costs within each ring of the point, and the point within each of its own.
struct RingCosts {
  HWY_INLINE RingCosts(const RingWeights& weights, const NearbyPoint& nearby) {
    const hn::CappedTag<float, ByRing{}.size()> tag;
    static constexpr ByRing kSizes = [] {
      ByRing sizes{};
      std::ranges::copy(kRingSizes, sizes.begin());
      return sizes;
    }();
    for (std::size_t at = 0; at < kSizes.size(); at += hn::Lanes(tag)) {
      const auto read = [&](const ByRing& values) HWY_ATTR { return hn::LoadU(tag, &values[at]); };
      const auto cost = [&](float rank) HWY_ATTR {
        const auto excess = hn::Max(hn::Set(tag, rank) - read(kSizes), hn::Zero(tag));
        return read(weights.per_rank) * excess +
               read(weights.per_miss) * hn::Min(excess, hn::Set(tag, 1));
      };
      const auto within = hn::Set(tag, nearby.square) <= read(nearby.rings->limits[0]);
      const auto either = [&](const std::array<ByRing, 2>& pair) HWY_ATTR {
        return hn::IfThenElse(within, read(pair[1]), read(pair[0]));
      };
      hn::StoreU(cost(nearby.rank), tag, &as_neighbor[at]);
      hn::StoreU(either(nearby.rings->limits), tag, &limits[at]);
      hn::StoreU(either(nearby.rings->push_costs) + cost(nearby.point_rank), tag, &as_center[at]);
    }
  }

  ByRing as_neighbor{};
  ByRing limits{};
  ByRing as_center{};
};

void nearby_loop(const RingWeights& weights, std::span<const NearbyPoint> nearby_points,
                 const float* squares, float* costs) {
  for (std::size_t i = 0; i < nearby_points.size(); ++i) {
    const RingCosts nearby(weights, nearby_points[i]);
    Counts ranks[kParts];
    rank_among(squares, nearby_points.size(), i, ranks);
    for (std::size_t lane = 0; lane < kSpots; lane += kLanes) {
      const Floats square = load(squares + i * kSpots + lane);
      const Floats rank = hn::ConvertTo(kFloats, ranks[lane / kLanes]);
      Floats cost = add_tear(nearby_points[i].tear, rank, all(0));
      HWY_UNROLL(8)
      for (std::size_t ring = 0; ring < kRingSizes.size(); ++ring) {
        cost = cost +
               (hn::IfThenElseZero(rank <= all(kRingSizes[ring]), all(nearby.as_neighbor[ring])) +
                hn::IfThenElseZero(square < all(nearby.limits[ring]), all(nearby.as_center[ring])));
      }
      store(load(costs + lane) + cost, costs + lane);
    }
  }
}

void tears_loop(const KnotValues& roots, std::span<const TearTerm> terms, float* costs) {
  for (std::size_t lane = 0; lane < kSpots; lane += kLanes) {
    Floats sum = load(costs + lane);
    for (const TearTerm& term : terms) {
      const Floats value = value_in(roots, term.table, root(load(term.squares + lane)));
      sum = add_tear(term.penalty, value * value, sum);
    }
    store(sum, costs + lane);
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(gaps_loop);
HWY_EXPORT(nearby_loop);
HWY_EXPORT(tears_loop);

void square_gaps(const MapPoints& map, std::span<const Index> points, const float* spots,
                 float* squares) {
  HWY_DYNAMIC_DISPATCH(gaps_loop)(map, points, spots, squares);
}

void add_nearby_costs(const RingWeights& weights, std::span<const NearbyPoint> nearby_points,
                      const float* squares, float* costs) {
  HWY_DYNAMIC_DISPATCH(nearby_loop)(weights, nearby_points, squares, costs);
}

void add_tear_costs(const KnotValues& roots, std::span<const TearTerm> terms, float* costs) {
  HWY_DYNAMIC_DISPATCH(tears_loop)(roots, terms, costs);
}

}  // namespace truemap::kernels
#endif
