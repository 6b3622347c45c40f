// Randomised local search on a cost of ranks: our own method.

#include "mend/local_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/vectors.hpp"
#include "mend/spacing.hpp"

namespace truemap {
namespace {

using kernels::kSpots;

constexpr std::size_t kPatterns = 64;
constexpr int kTargetsLookedAt = 8;
constexpr std::size_t kNearbyLookedAt = 8;
/// In ranks. A smaller gain may be the tables' error.
constexpr float kLeastGain = 0.1F;

/// Rows of offsets, in any direction and of rising length, from 0 to almost 1.
std::vector<float> spot_patterns(std::size_t dimensions) {
  std::vector<float> patterns(kPatterns * dimensions * kSpots);
  std::vector<double> direction(dimensions);
  Random random(0);
  for (std::size_t spot = 0; spot < kPatterns * kSpots; ++spot) {
    std::ranges::generate(direction, [&] { return random.normal(); });
    const double length = std::sqrt(dot(direction, direction));
    const std::size_t lane = spot % kSpots;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      patterns[(spot - lane) * dimensions + axis * kSpots + lane] =
          static_cast<float>(direction[axis] / length * static_cast<double>(lane) / kSpots);
    }
  }
  return patterns;
}

}  // namespace

LocalSearch::LocalSearch(const DataNeighbors& in_data, const MapNeighbors& in_map,
                         const CostWeights& weights, const MovePenalty& move_penalty,
                         const Positions& positions)
    : in_data_(in_data),
      in_map_(in_map),
      weights_(weights),
      move_penalty_(move_penalty),
      positions_(positions),
      places_(positions.size(), NeighborLink::kUnlisted),
      patterns_(spot_patterns(positions.dimensions)),
      spots_(positions.dimensions * kSpots) {}

void LocalSearch::improve(Index point, Random random, float* position) {
  point_ = point;
  links_ = in_data_.links(point);
  linked_.clear();
  for (const NeighborLink& link : links_) {
    linked_.push_back(link.other);
    places_[link.other] = link.own_place;
  }
  link_squares_.resize(links_.size() * kSpots);

  const PointState& state = in_map_.state(point);
  float least = kUnknown;
  for (const Destination& target : {Destination{point, 2 * state.wide_cost - state.usual_wide_cost},
                                    choose_destination(random)}) {
    const bool has_room = scatter_spots(target.point, random);
    if (!has_room && target.point != point) continue;
    const Costs costs = cost_of_spots(target);
    if (least == kUnknown) least = costs[0] - kLeastGain;
    // The first spot is the target's own.
    const auto best = std::min_element(costs.begin() + 1, costs.end());
    if (!(*best < least)) continue;
    least = *best;
    for (std::size_t axis = 0; axis < positions_.dimensions; ++axis) {
      position[axis] = spots_[axis * kSpots + static_cast<std::size_t>(best - costs.begin())];
    }
  }
  for (const Index other : linked_) places_[other] = NeighborLink::kUnlisted;
}

/// A true neighbour, a map neighbour, or a true neighbour's map neighbour.
Index LocalSearch::draw_target(Random& random) const {
  const auto any_of = [&](std::span<const Index> points) {
    return points[random.below(points.size())];
  };
  const Index kind = random.below(4);
  if (kind == 0 || linked_.empty()) return any_of(in_map_.nearest(point_));
  const Index linked = any_of(linked_);
  const Index target = kind == 1 ? any_of(in_map_.nearest(linked)) : linked;
  return target == point_ ? linked : target;
}

LocalSearch::Destination LocalSearch::choose_destination(Random& random) {
  std::array<Index, kSpots> targets{};
  for (std::size_t spot = 0; spot < kSpots; ++spot) {
    targets[spot] = draw_target(random);
    for (std::size_t axis = 0; axis < positions_.dimensions; ++axis) {
      spots_[axis * kSpots + spot] = positions_.of(targets[spot])[axis];
    }
  }
  measure_links();
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const NeighborLink& link = links_[i];
    const float weight =
        weights_.tear(link.own_place).weight + weights_.tear(link.other_place).weight;
    tear_terms_.push_back(
        {in_map_.tables().of(link.other), &link_squares_[i * kSpots], {weight, 0}});
  }
  Costs tears = move_penalties();
  kernels::add_tear_costs(in_map_.tables().roots(), tear_terms_, tears.data());
  std::array<std::pair<float, Index>, kSpots> ranked{};
  for (std::size_t spot = 0; spot < kSpots; ++spot) ranked[spot] = {tears[spot], targets[spot]};
  std::ranges::sort(ranked);

  Destination best{ranked[0].second, 0};
  float least = kUnknown;
  Index last = point_;
  int left = kTargetsLookedAt;
  for (const auto& [tear_cost, target] : ranked) {
    if (std::exchange(last, target) == target) continue;
    if (left-- == 0) break;
    const float cost = tear_cost + rough_false_cost_at(target);
    if (cost - in_map_.state(target).usual_wide_cost >= least) continue;
    const float wide_cost = wide_cost_at(target);
    if (cost + wide_cost >= least) continue;
    least = cost + wide_cost;
    best = {target, wide_cost};
  }
  return best;
}

/// Each false neighbour counts in both directions, and the point pushes out some of the target's.
float LocalSearch::rough_false_cost_at(Index target) const {
  const auto nearest = in_map_.nearest(target);
  std::array<Index, kNearbyLookedAt> others{target};
  const std::size_t count = std::min(others.size(), nearest.size());
  std::copy_n(nearest.begin(), count - 1, others.begin() + 1);
  std::array<float, kWidestVector> ranks{};
  in_data_.distances().list(point_, {others.data(), count}, ranks.data());
  in_data_.to_ranks(point_, ranks);
  const float mean = std::accumulate(ranks.begin(), ranks.end(), 0.0F) / static_cast<float>(count);
  return 2 * weights_.false_neighbors() * mean - in_map_.state(target).false_cost;
}

float LocalSearch::wide_cost_at(Index target) const {
  if (!in_map_.has_wide_rings()) return 0;
  return 2 * in_map_.wide_cost(point_, target, weights_) - in_map_.state(target).usual_wide_cost;
}

void LocalSearch::list_nearby(Index target) {
  const auto nearest = in_map_.nearest(target);
  nearby_.clear();
  if (target != point_) nearby_.push_back(target);
  for (const Index other : nearest) {
    if (other != point_ && nearby_.size() < nearest.size()) nearby_.push_back(other);
  }
}

bool LocalSearch::scatter_spots(Index target, Random& random) {
  const auto nearest = in_map_.nearest(target);
  constexpr std::size_t kSixth = 5;
  float square = positions_.squared_gap(target, nearest[std::min(kSixth, nearest.size() - 1)]);
  if (square == 0) square = positions_.squared_gap(target, nearest.back());
  const float radius = std::sqrt(square) / 2;
  const float* pattern = &patterns_[random.below(kPatterns) * spots_.size()];
  for (std::size_t at = 0; at < spots_.size(); ++at) {
    spots_[at] = positions_.of(target)[at / kSpots] + radius * pattern[at];
  }
  return radius > 0;
}

void LocalSearch::measure_links() {
  kernels::square_gaps({positions_.values.data(), positions_.dimensions}, linked_, spots_.data(),
                       link_squares_.data());
  tear_terms_.clear();
}

LocalSearch::Costs LocalSearch::move_penalties() const {
  Costs costs{};
  kernels::square_gaps({move_penalty_.origins.values.data(), positions_.dimensions}, {&point_, 1},
                       spots_.data(), costs.data());
  const float scale = 2 / move_penalty_.distance;
  for (float& cost : costs)
    cost = move_penalty_.penalty * std::clamp(std::sqrt(cost) * scale - 1, 0.0F, 1.0F);
  return costs;
}

void LocalSearch::add_crowding(Index target, Costs& costs) const {
  constexpr float kLeastRoom = 0.65F;
  const float room =
      kLeastRoom * std::max(move_penalty_.spacings[point_], move_penalty_.spacings[target]);
  Costs crowd{};
  for (std::size_t i = 0; i < nearby_.size(); ++i) {
    for (std::size_t spot = 0; spot < kSpots; ++spot) {
      crowd[spot] += nearby_squares_[i * kSpots + spot] < room * room ? 1.0F : 0.0F;
    }
  }
  constexpr float kAllowed = kSpacingNeighbor - 1;
  constexpr float kRamp = 4;
  for (std::size_t spot = 0; spot < kSpots; ++spot) {
    costs[spot] +=
        move_penalty_.crowding * std::clamp((crowd[spot] - kAllowed) / kRamp, 0.0F, 1.0F);
  }
}

unsigned LocalSearch::describe_nearby() {
  std::array<float, PointState::kNearest> distances{};
  in_data_.distances().list(point_, nearby_, distances.data());
  std::array<float, PointState::kNearest> ranks = distances;
  in_data_.to_ranks(point_, ranks);
  unsigned listed = 0;
  for (std::size_t i = 0; i < nearby_.size(); ++i) {
    const Index other = nearby_[i];
    const PointState& state = in_map_.state(other);
    const float their_rank = in_data_.rank(other, distances[i]);
    const float square = positions_.squared_gap(point_, other);
    described_[i] = {&state.rings, square, ranks[i], their_rank, weights_.tear(places_[other])};
    listed |= 1U << places_[other];
  }
  return listed;
}

LocalSearch::Costs LocalSearch::cost_of_spots(const Destination& target) {
  Costs costs = move_penalties();
  for (float& cost : costs) cost += target.wide_cost;
  list_nearby(target.point);
  const unsigned among_nearby = describe_nearby();
  kernels::square_gaps({positions_.values.data(), positions_.dimensions}, nearby_, spots_.data(),
                       nearby_squares_.data());
  kernels::add_nearby_costs(weights_.by_ring(), std::span(described_).first(nearby_.size()),
                            nearby_squares_.data(), costs.data());
  add_crowding(target.point, costs);
  measure_links();
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const NeighborLink& link = links_[i];
    const float* squares = &link_squares_[i * kSpots];
    if (link.other_place != NeighborLink::kUnlisted) {
      tear_terms_.push_back(
          {in_map_.tables().of(link.other), squares, weights_.tear(link.other_place)});
    }
    if (link.own_place != NeighborLink::kUnlisted && (among_nearby >> link.own_place & 1U) == 0) {
      tear_terms_.push_back(
          {in_map_.tables().of(target.point), squares, weights_.tear(link.own_place)});
    }
  }
  kernels::add_tear_costs(in_map_.tables().roots(), tear_terms_, costs.data());
  return costs;
}

}  // namespace truemap
