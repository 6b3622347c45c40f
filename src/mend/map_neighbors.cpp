#include "mend/map_neighbors.hpp"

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

MapNeighbors::MapNeighbors(const DataNeighbors& in_data, const Positions& positions)
    : in_data_(in_data),
      positions_(positions),
      listed_(std::min(PointState::kNearest, positions.size() - 1)),
      states_(positions.size()),
      tables_(positions.size()) {}

template <class Visit>
void MapNeighbors::for_each_place(Run& run, Visit visit) const {
  const Chunks chunks{order_.size(), 128};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t place = chunks.begin(chunk); place < chunks.end(chunk); ++place) visit(place);
  });
}

Faults MapNeighbors::update(const CostWeights& weights, std::size_t round, Run& run) {
  const MapSearch search(positions_, run);
  order_.assign(search.order().begin(), search.order().end());
  find_nearest(search, weights, run);
  rank_far(run);
  if (has_wide_rings()) sample_wide_rings(weights, round, run);
  for_each_place(run, [&](std::size_t place) {
    const Index point = order_[place];
    measure_tears(point, weights);
    float sum = 0;
    for (const Index other : nearest(point)) sum += states_[other].wide_cost;
    states_[point].usual_wide_cost = sum / static_cast<float>(listed_);
  });
  Faults faults;
  for (const PointState& state : states_) {
    if (state.faultless) continue;
    faults.false_neighbors += state.false_cost / static_cast<double>(states_.size());
    faults.tears += state.tear_cost / static_cast<double>(states_.size());
  }
  return faults;
}

void MapNeighbors::find_nearest(const MapSearch& search, const CostWeights& weights, Run& run) {
  for_each_place(run, [&](std::size_t place) {
    const Index point = order_[place];
    std::array<float, PointState::kNearest> squares{};
    search.find(positions_.of(point), {squares.data(), states_[point].nearest.data(), listed_},
                place);
    tables_.set_nearest(point, [&](std::size_t i) { return std::sqrt(squares[i]); });
    measure_rings(point, squares, weights);
  });
}

void MapNeighbors::measure_rings(Index point, std::span<const float> squares,
                                 const CostWeights& weights) {
  PointState& state = states_[point];
  std::array<float, PointState::kNearest> ranks{};
  in_data_.distances().list(point, nearest(point), ranks.data());
  state.faultless = keeps_its_nearest(in_data_.nearest(point), ranks);
  in_data_.to_ranks(point, ranks);
  state.false_cost = 0;
  for (std::size_t ring = 0; ring < kRingSizes.size(); ++ring) {
    const auto size = static_cast<std::size_t>(kRingSizes[ring]);
    float cost = 0;
    for (std::size_t i = 0; i < size; ++i) cost += weights.intruder(ring, ranks[i]);
    state.false_cost += cost;
    for (const std::size_t within : {0U, 1U}) {
      const std::size_t last = size - 1 + within;
      state.rings.limits[within][ring] = last < listed_ ? squares[last] : kUnknown;
      state.rings.push_costs[within][ring] = -weights.intruder(ring, ranks[last]);
    }
  }
}

/// On a large map, points that lie together share their far ranks.
void MapNeighbors::rank_far(Run& run) {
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

/// A new point sets back each true neighbour beyond it by one rank. The ring that ends nearest to
/// that neighbour bears the cost, and some more for the neighbours beyond all rings.
void MapNeighbors::measure_tears(Index point, const CostWeights& weights) {
  constexpr float kOverlap = 1.2F;
  constexpr float kCrowding = 1.5F;
  PointState& state = states_[point];
  std::array<float, 2 * kWidestVector> roots{};
  const auto links = in_data_.links(point).first(in_data_.nearest(point).size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    roots[i] = std::sqrt(positions_.squared_gap(point, links[i].other));
  }
  kernels::look_up(tables_.roots(), tables().of(point), roots);
  state.tear_cost = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const kernels::TearPenalty& penalty = weights.tear(i);
    const float rank = roots[i] * roots[i];
    state.tear_cost += penalty.weight * std::max(rank - penalty.slack, 0.0F);
    const float reach = kOverlap * rank;
    if (rank <= penalty.slack || rank > kOverlap * kRingSizes.back()) continue;
    std::size_t ring = 0;
    for (std::size_t next = 1; next < kRingSizes.size(); ++next)
      ring += kRingSizes[next] < reach ? 1 : 0;
    for (kernels::ByRing& costs : state.rings.push_costs) costs[ring] += kCrowding * penalty.weight;
  }
}

void MapNeighbors::sample_wide_rings(const CostWeights& weights, std::size_t round, Run& run) {
  constexpr auto kStep = static_cast<std::size_t>(CostWeights::kWideRing) / PointState::kWide;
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
    PointState& state = states_[point];
    std::array<float, PointState::kWide> squares{};
    search.find(positions_.of(point), {squares.data(), state.wide.data(), PointState::kWide});
    for (Index& found : state.wide) found = sampled[found];
    state.wide_cost = wide_cost(point, point, weights);
  });
}

float MapNeighbors::wide_cost(Index point, Index target, const CostWeights& weights) const {
  std::array<float, PointState::kWide> ranks{};
  in_data_.distances().list(point, states_[target].wide, ranks.data());
  in_data_.to_ranks(point, ranks);
  float excess = 0;
  for (const float rank : ranks) excess += std::max(rank - CostWeights::kWideRing, 0.0F);
  return weights.wide() * excess / PointState::kWide;
}

}  // namespace truemap
