#include "mend/mover.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/vectors.hpp"

namespace truemap {
namespace {

using kernels::kSpots;

constexpr std::size_t kPatterns = 64;
constexpr int kHostsLookedAt = 8;
constexpr std::size_t kResidentsLookedAt = 8;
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

Mover::Mover(const Truth& truth, const Survey& survey, const Prices& prices, const Toll& toll,
             const Positions& positions)
    : truth_(truth),
      survey_(survey),
      prices_(prices),
      toll_(toll),
      positions_(positions),
      places_(positions.size(), Bond::kUnlisted),
      patterns_(spot_patterns(positions.dimensions)),
      spots_(positions.dimensions * kSpots) {}

void Mover::improve(Index point, Random random, float* position) {
  point_ = point;
  bonds_ = truth_.bonds(point);
  bonded_.clear();
  for (const Bond& bond : bonds_) {
    bonded_.push_back(bond.other);
    places_[bond.other] = bond.own_place;
  }
  bond_squares_.resize(bonds_.size() * kSpots);

  const Home& home = survey_.home(point);
  float least = kUnknown;
  for (const Host& host :
       {Host{point, 2 * home.wide_cost - home.usual_wide_cost}, choose_host(random)}) {
    const bool has_room = scatter_spots(host.point, random);
    if (!has_room && host.point != point) continue;
    const Costs costs = cost_of_spots(host);
    if (least == kUnknown) least = costs[0] - kLeastGain;
    // The first spot is the host's own.
    const auto* best = std::min_element(costs.begin() + 1, costs.end());
    if (!(*best < least)) continue;
    least = *best;
    for (std::size_t axis = 0; axis < positions_.dimensions; ++axis) {
      position[axis] = spots_[axis * kSpots + static_cast<std::size_t>(best - costs.begin())];
    }
  }
  for (const Index other : bonded_) places_[other] = Bond::kUnlisted;
}

/// A true neighbour, a map neighbour, or a true neighbour's map neighbour.
Index Mover::draw_host(Random& random) const {
  const auto any_of = [&](std::span<const Index> points) {
    return points[random.below(points.size())];
  };
  const Index kind = random.below(4);
  if (kind == 0 || bonded_.empty()) return any_of(survey_.nearest(point_));
  const Index bonded = any_of(bonded_);
  const Index host = kind == 1 ? any_of(survey_.nearest(bonded)) : bonded;
  return host == point_ ? bonded : host;
}

Mover::Host Mover::choose_host(Random& random) {
  std::array<Index, kSpots> hosts{};
  for (std::size_t spot = 0; spot < kSpots; ++spot) {
    hosts[spot] = draw_host(random);
    for (std::size_t axis = 0; axis < positions_.dimensions; ++axis) {
      spots_[axis * kSpots + spot] = positions_.of(hosts[spot])[axis];
    }
  }
  measure_bonds();
  for (std::size_t i = 0; i < bonds_.size(); ++i) {
    const Bond& bond = bonds_[i];
    const float weight =
        prices_.tear(bond.own_place).weight + prices_.tear(bond.other_place).weight;
    tethers_.push_back({survey_.tables().of(bond.other), &bond_squares_[i * kSpots], {weight, 0}});
  }
  Costs tears = tolls();
  kernels::add_tether_costs(survey_.tables().roots(), tethers_, tears.data());
  std::array<std::pair<float, Index>, kSpots> ranked{};
  for (std::size_t spot = 0; spot < kSpots; ++spot) ranked[spot] = {tears[spot], hosts[spot]};
  std::ranges::sort(ranked);

  Host best{ranked[0].second, 0};
  float least = kUnknown;
  Index last = point_;
  int left = kHostsLookedAt;
  for (const auto& [tear_cost, host] : ranked) {
    if (std::exchange(last, host) == host) continue;
    if (left-- == 0) break;
    const float cost = tear_cost + rough_false_cost_at(host);
    if (cost - survey_.home(host).usual_wide_cost >= least) continue;
    const float wide_cost = wide_cost_at(host);
    if (cost + wide_cost >= least) continue;
    least = cost + wide_cost;
    best = {host, wide_cost};
  }
  return best;
}

/// Each false neighbour counts in both directions, and the point pushes out some of the host's.
float Mover::rough_false_cost_at(Index host) const {
  const auto nearest = survey_.nearest(host);
  std::array<Index, kResidentsLookedAt> others{host};
  const std::size_t count = std::min(others.size(), nearest.size());
  std::copy_n(nearest.begin(), count - 1, others.begin() + 1);
  std::array<float, kWidestVector> ranks{};
  truth_.distances().list(point_, {others.data(), count}, ranks.data());
  truth_.to_ranks(point_, ranks);
  const float mean = std::accumulate(ranks.begin(), ranks.end(), 0.0F) / static_cast<float>(count);
  return 2 * prices_.false_neighbors() * mean - survey_.home(host).false_cost;
}

float Mover::wide_cost_at(Index host) const {
  if (!survey_.has_wide_rings()) return 0;
  return 2 * survey_.wide_cost(point_, host, prices_) - survey_.home(host).usual_wide_cost;
}

void Mover::list_residents(Index host) {
  const auto nearest = survey_.nearest(host);
  residents_.clear();
  if (host != point_) residents_.push_back(host);
  for (const Index other : nearest) {
    if (other != point_ && residents_.size() < nearest.size()) residents_.push_back(other);
  }
}

bool Mover::scatter_spots(Index host, Random& random) {
  const auto nearest = survey_.nearest(host);
  constexpr std::size_t kSixth = 5;
  float square = positions_.squared_gap(host, nearest[std::min(kSixth, nearest.size() - 1)]);
  if (square == 0) square = positions_.squared_gap(host, nearest.back());
  const float radius = std::sqrt(square) / 2;
  const float* pattern = &patterns_[random.below(kPatterns) * spots_.size()];
  for (std::size_t at = 0; at < spots_.size(); ++at) {
    spots_[at] = positions_.of(host)[at / kSpots] + radius * pattern[at];
  }
  return radius > 0;
}

void Mover::measure_bonds() {
  kernels::square_gaps({positions_.values.data(), positions_.dimensions}, bonded_, spots_.data(),
                       bond_squares_.data());
  tethers_.clear();
}

Mover::Costs Mover::tolls() const {
  Costs costs{};
  kernels::square_gaps({toll_.origins.values.data(), positions_.dimensions}, {&point_, 1},
                       spots_.data(), costs.data());
  const float scale = 2 / toll_.distance;
  for (float& cost : costs)
    cost = toll_.price * std::clamp(std::sqrt(cost) * scale - 1, 0.0F, 1.0F);
  return costs;
}

unsigned Mover::describe_residents() {
  std::array<float, Home::kNearest> distances{};
  truth_.distances().list(point_, residents_, distances.data());
  std::array<float, Home::kNearest> ranks = distances;
  truth_.to_ranks(point_, ranks);
  unsigned listed = 0;
  for (std::size_t i = 0; i < residents_.size(); ++i) {
    const Index other = residents_[i];
    const Home& home = survey_.home(other);
    const float their_rank = truth_.rank(other, distances[i]);
    const float square = positions_.squared_gap(point_, other);
    described_[i] = {&home.rings, square, ranks[i], their_rank, prices_.tear(places_[other])};
    listed |= 1U << places_[other];
  }
  return listed;
}

Mover::Costs Mover::cost_of_spots(const Host& host) {
  Costs costs = tolls();
  for (float& cost : costs) cost += host.wide_cost;
  list_residents(host.point);
  const unsigned among_residents = describe_residents();
  kernels::square_gaps({positions_.values.data(), positions_.dimensions}, residents_, spots_.data(),
                       resident_squares_.data());
  kernels::add_resident_costs(prices_.by_ring(), std::span(described_).first(residents_.size()),
                              resident_squares_.data(), costs.data());
  measure_bonds();
  for (std::size_t i = 0; i < bonds_.size(); ++i) {
    const Bond& bond = bonds_[i];
    const float* squares = &bond_squares_[i * kSpots];
    if (bond.other_place != Bond::kUnlisted) {
      tethers_.push_back(
          {survey_.tables().of(bond.other), squares, prices_.tear(bond.other_place)});
    }
    if (bond.own_place != Bond::kUnlisted && (among_residents >> bond.own_place & 1U) == 0) {
      tethers_.push_back({survey_.tables().of(host.point), squares, prices_.tear(bond.own_place)});
    }
  }
  kernels::add_tether_costs(survey_.tables().roots(), tethers_, costs.data());
  return costs;
}

}  // namespace truemap
