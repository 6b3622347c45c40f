#include "mend/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/thresholds.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

using kernels::kRingSizes;

/// `distances` are those in the data to a point's nearest on the map.
bool keeps_its_nearest(std::span<const Neighbor> nearest, std::span<const float> distances) {
  // Floats cannot tell a tie from a near one.
  constexpr float kTied = 1 + 1e-3F;
  float farthest = 0;
  std::size_t place = 0;
  for (const float ring : kRingSizes) {
    const std::size_t size = std::min(static_cast<std::size_t>(ring), nearest.size());
    for (; place < size; ++place) farthest = std::max(farthest, distances[place]);
    if (size > 0 && farthest > kTied * nearest[size - 1].distance) return false;
  }
  return true;
}

}  // namespace

Survey::Survey(const Truth& truth, const Positions& positions)
    : truth_(truth),
      positions_(positions),
      listed_(std::min(Home::kNearest, positions.size() - 1)),
      homes_(positions.size()),
      tables_(positions.size()) {}

template <class Visit>
void Survey::for_each_place(Run& run, Visit visit) const {
  const Chunks chunks{order_.size(), 128};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t place = chunks.begin(chunk); place < chunks.end(chunk); ++place) visit(place);
  });
}

Faults Survey::update(const Prices& prices, std::size_t round, Run& run) {
  const MapSearch search(positions_, run);
  order_.assign(search.order().begin(), search.order().end());
  find_nearest(search, prices, run);
  rank_far(run);
  if (has_wide_rings()) sample_wide_rings(prices, round, run);
  for_each_place(run, [&](std::size_t place) {
    const Index point = order_[place];
    price_tears(point, prices);
    float sum = 0;
    for (const Index other : nearest(point)) sum += homes_[other].wide_cost;
    homes_[point].usual_wide_cost = sum / static_cast<float>(listed_);
  });
  Faults faults;
  for (const Home& home : homes_) {
    if (home.faultless) continue;
    faults.false_neighbors += home.false_cost / static_cast<double>(homes_.size());
    faults.tears += home.tear_cost / static_cast<double>(homes_.size());
  }
  return faults;
}

void Survey::find_nearest(const MapSearch& search, const Prices& prices, Run& run) {
  for_each_place(run, [&](std::size_t place) {
    const Index point = order_[place];
    std::array<float, Home::kNearest> squares{};
    search.find(positions_.of(point), {squares.data(), homes_[point].nearest.data(), listed_},
                place);
    tables_.set_nearest(point, [&](std::size_t i) { return std::sqrt(squares[i]); });
    price_rings(point, squares, prices);
  });
}

void Survey::price_rings(Index point, std::span<const float> squares, const Prices& prices) {
  Home& home = homes_[point];
  std::array<float, Home::kNearest> ranks{};
  truth_.distances().list(point, nearest(point), ranks.data());
  home.faultless = keeps_its_nearest(truth_.nearest(point), ranks);
  truth_.to_ranks(point, ranks);
  home.false_cost = 0;
  for (std::size_t ring = 0; ring < kRingSizes.size(); ++ring) {
    const auto size = static_cast<std::size_t>(kRingSizes[ring]);
    float cost = 0;
    for (std::size_t i = 0; i < size; ++i) cost += prices.intruder(ring, ranks[i]);
    home.false_cost += cost;
    for (const std::size_t within : {0U, 1U}) {
      const std::size_t last = size - 1 + within;
      home.rings.limits[within][ring] = last < listed_ ? squares[last] : kUnknown;
      home.rings.push_costs[within][ring] = -prices.intruder(ring, ranks[last]);
    }
  }
}

/// On a large map, points that lie together share their far ranks.
void Survey::rank_far(Run& run) {
  const std::size_t sharers = std::bit_floor(
      std::clamp<std::size_t>(order_.size() / thresholds().rank_tables, 1, MapSearch::kLeaf));
  std::vector<Index> measured;
  for (std::size_t place = 0; place < order_.size(); place += sharers) {
    measured.push_back(order_[place]);
  }
  Matrix map(positions_.size(), positions_.dimensions);
  std::ranges::copy(positions_.values, map.values.begin());
  tables_.set_far(*map_distances(map, map.rows, run), measured, 1, run);
  for_each_place(run, [&](std::size_t place) {
    if (place % sharers != 0) tables_.copy_far(measured[place / sharers], order_[place]);
  });
}

/// A newcomer sets back each true neighbour beyond it by one rank. The ring that ends nearest to
/// that neighbour bears the cost, and some more for the neighbours beyond all rings.
void Survey::price_tears(Index point, const Prices& prices) {
  constexpr float kOverlap = 1.2F;
  constexpr float kCrowding = 1.5F;
  Home& home = homes_[point];
  std::array<float, 2 * kWidestVector> roots{};
  const auto bonds = truth_.bonds(point).first(truth_.nearest(point).size());
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    roots[i] = std::sqrt(positions_.squared_gap(point, bonds[i].other));
  }
  kernels::look_up(tables_.roots(), tables().of(point), roots);
  home.tear_cost = 0;
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    const kernels::TearPrice& price = prices.tear(i);
    const float rank = roots[i] * roots[i];
    home.tear_cost += price.weight * std::max(rank - price.slack, 0.0F);
    const float reach = kOverlap * rank;
    if (rank <= price.slack || rank > kOverlap * kRingSizes.back()) continue;
    std::size_t ring = 0;
    for (std::size_t next = 1; next < kRingSizes.size(); ++next)
      ring += kRingSizes[next] < reach ? 1 : 0;
    for (kernels::ByRing& costs : home.rings.push_costs) costs[ring] += kCrowding * price.weight;
  }
}

void Survey::sample_wide_rings(const Prices& prices, std::size_t round, Run& run) {
  constexpr auto kStep = static_cast<std::size_t>(Prices::kWideRing) / Home::kWide;
  std::vector<Index> sampled;
  Positions positions{positions_.dimensions, {}};
  for (std::size_t place = round % kStep; place < order_.size(); place += kStep) {
    sampled.push_back(order_[place]);
    const float* position = positions_.of(order_[place]);
    positions.values.insert(positions.values.end(), position, position + positions.dimensions);
  }
  const MapSearch search(positions, run);
  for_each_place(run, [&](std::size_t place) {
    const Index point = order_[place];
    Home& home = homes_[point];
    std::array<float, Home::kWide> squares{};
    search.find(positions_.of(point), {squares.data(), home.wide.data(), Home::kWide});
    for (Index& found : home.wide) found = sampled[found];
    home.wide_cost = wide_cost(point, point, prices);
  });
}

float Survey::wide_cost(Index point, Index host, const Prices& prices) const {
  std::array<float, Home::kWide> ranks{};
  truth_.distances().list(point, homes_[host].wide, ranks.data());
  truth_.to_ranks(point, ranks);
  float excess = 0;
  for (const float rank : ranks) excess += std::max(rank - Prices::kWideRing, 0.0F);
  return prices.wide() * excess / Home::kWide;
}

}  // namespace truemap
