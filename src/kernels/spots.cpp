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

HWY_INLINE Floats add_tear(const TearPrice& price, Floats rank, Floats sum) {
  return hn::MulAdd(all(price.weight), hn::Max(rank - all(price.slack), all(0)), sum);
}

constexpr std::size_t kParts = kSpots / kLanes;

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

/// What a resident costs within each ring of the point, and the point within each of its own.
struct RingCosts {
  HWY_INLINE RingCosts(const ByRing& prices, const Resident& resident) {
    const hn::CappedTag<float, ByRing{}.size()> tag;
    static constexpr ByRing kSizes = [] {
      ByRing sizes{};
      std::ranges::copy(kRingSizes, sizes.begin());
      return sizes;
    }();
    for (std::size_t at = 0; at < kSizes.size(); at += hn::Lanes(tag)) {
      const auto read = [&](const ByRing& values) HWY_ATTR { return hn::LoadU(tag, &values[at]); };
      const auto cost = [&](float rank) HWY_ATTR {
        return read(prices) * hn::Max(hn::Set(tag, rank) - read(kSizes), hn::Zero(tag));
      };
      const auto within = hn::Set(tag, resident.square) <= read(resident.rings->limits[0]);
      const auto either = [&](const std::array<ByRing, 2>& pair) HWY_ATTR {
        return hn::IfThenElse(within, read(pair[1]), read(pair[0]));
      };
      hn::StoreU(cost(resident.rank), tag, &as_neighbor[at]);
      hn::StoreU(either(resident.rings->limits), tag, &limits[at]);
      hn::StoreU(either(resident.rings->push_costs) + cost(resident.point_rank), tag, &as_host[at]);
    }
  }

  ByRing as_neighbor{};
  ByRing limits{};
  ByRing as_host{};
};

void residents_loop(const ByRing& prices, std::span<const Resident> residents, const float* squares,
                    float* costs) {
  for (std::size_t i = 0; i < residents.size(); ++i) {
    const RingCosts resident(prices, residents[i]);
    Counts ranks[kParts];
    rank_among(squares, residents.size(), i, ranks);
    for (std::size_t lane = 0; lane < kSpots; lane += kLanes) {
      const Floats square = load(squares + i * kSpots + lane);
      const Floats rank = hn::ConvertTo(kFloats, ranks[lane / kLanes]);
      Floats cost = add_tear(residents[i].tear, rank, all(0));
      HWY_UNROLL(8)
      for (std::size_t ring = 0; ring < kRingSizes.size(); ++ring) {
        cost =
            cost +
            (hn::IfThenElseZero(rank <= all(kRingSizes[ring]), all(resident.as_neighbor[ring])) +
             hn::IfThenElseZero(square < all(resident.limits[ring]), all(resident.as_host[ring])));
      }
      store(load(costs + lane) + cost, costs + lane);
    }
  }
}

void tethers_loop(const KnotValues& roots, std::span<const Tether> tethers, float* costs) {
  for (std::size_t lane = 0; lane < kSpots; lane += kLanes) {
    Floats sum = load(costs + lane);
    for (const Tether& tether : tethers) {
      const Floats value = value_in(roots, tether.table, root(load(tether.squares + lane)));
      sum = add_tear(tether.price, value * value, sum);
    }
    store(sum, costs + lane);
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(gaps_loop);
HWY_EXPORT(residents_loop);
HWY_EXPORT(tethers_loop);

void square_gaps(const MapPoints& map, std::span<const Index> points, const float* spots,
                 float* squares) {
  HWY_DYNAMIC_DISPATCH(gaps_loop)(map, points, spots, squares);
}

void add_resident_costs(const ByRing& prices, std::span<const Resident> residents,
                        const float* squares, float* costs) {
  HWY_DYNAMIC_DISPATCH(residents_loop)(prices, residents, squares, costs);
}

void add_tether_costs(const KnotValues& roots, std::span<const Tether> tethers, float* costs) {
  HWY_DYNAMIC_DISPATCH(tethers_loop)(roots, tethers, costs);
}

}  // namespace truemap::kernels
#endif
