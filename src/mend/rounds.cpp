#include "mend/rounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/machine.hpp"
#include "mend/local_search.hpp"
#include "mend/moves.hpp"
#include "mend/spacing.hpp"
#include "space/space.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

/// As a share of the map's width.
constexpr double kNoticeableMove = 0.02;

/// Small maps can afford more.
std::size_t rounds_for(std::size_t points, double effort) {
  const double afforded = effort * std::min(3e5 / static_cast<double>(points), 32.0);
  return static_cast<std::size_t>(std::max(afforded, 10.0));
}

/// Points that move at once spoil each other's choice. So they take turns, and fewer move at the
/// end.
std::size_t turns_in(std::size_t round, std::size_t rounds) {
  return round < rounds - rounds / 8 ? 2 : 4;
}

/// Each fault is weighted by the share of it that a move takes away, so that the rarer one is not
/// given up for the commoner.
CostWeights balanced(const Faults& start, const RoundOptions& settings) {
  // In ranks. Below this the two are alike.
  constexpr double kSlight = 1;
  const double tears = settings.tear_factor * settings.tradeoff / (start.tears + kSlight);
  const double false_neighbors = (1 - settings.tradeoff) / (start.false_neighbors + kSlight);
  const double share = tears / (tears + false_neighbors);
  return {static_cast<float>(1 - share), static_cast<float>(share)};
}

/// As a multiple of the cost of ranks. The more of its very nearest a map keeps, the more it has to
/// lose. `missed` is its mean cost at a weight of 1.
double weight_of_misses(double missed) {
  const double kept = 1 - missed / CostWeights::most_missed();
  return std::max(9 * std::pow(kept, 4), 0.05);
}

/// For each point, the first of its twins if that lies on the same spot, and else the point itself.
std::vector<Index> find_representatives(const DataNeighbors& in_data, const Matrix& map, Run& run) {
  std::vector<Index> representatives = find_first_twins(in_data.distances(), run);
  for (Index point = 0; point < map.rows; ++point) {
    if (!std::ranges::equal(map.row(point), map.row(representatives[point])))
      representatives[point] = point;
  }
  return representatives;
}

class Mending {
 public:
  Mending(const DataNeighbors& in_data, const Matrix& map, double unit, Run& run)
      : in_data_(in_data),
        run_(run),
        representatives_(find_representatives(in_data, map, run)),
        positions_(narrowed(map, unit)),
        in_map_(in_data, positions_),
        searches_(run) {}

  const Positions& positions() const { return positions_; }

  Faults measure(const CostWeights& weights, std::size_t round) {
    weights_ = weights;
    return in_map_.update(weights, round, run_);
  }

  /// Every point reads the same positions, so the threads cannot change the result.
  void move(std::size_t round, std::size_t turns, const MovePenalty& move_penalty) {
    Positions next = positions_;
    const Chunks chunks{next.size(), 128};
    const std::span<const Index> order = in_map_.order();
    run_.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
      LocalSearch& search =
          searches_.get(worker, in_data_, in_map_, weights_, move_penalty, positions_);
      for (const Index point : chunks.of(order, chunk)) {
        Random random(run_.seed(), point);
        const bool is_due = (random.below(next.size()) + round) % turns == 0;
        if (!is_due || representatives_[point] != point || in_map_.state(point).faultless) continue;
        search.improve(point, Random(random.bits(), round), next.of(point));
      }
    });
    for (Index point = 0; point < next.size(); ++point) {
      std::copy_n(next.of(representatives_[point]), next.dimensions, positions_.of(point));
    }
  }

 private:
  const DataNeighbors& in_data_;
  Run& run_;
  std::vector<Index> representatives_;
  Positions positions_;
  CostWeights weights_{1, 1};
  MapNeighbors in_map_;
  PerWorker<LocalSearch> searches_;
};

}  // namespace

MendResult mend_in_rounds(const DataNeighbors& in_data, const Matrix& map,
                          const RoundOptions& settings, Run& run) {
  require_memory(static_cast<double>(map.rows) * 2 * sizeof(PointState),
                 fmt::format("mending a map of {} points", map.rows));
  const double unit = map_distances(map, map.rows, run)->unit();
  const double width = width_of(map);
  run.begin("Mending");
  Mending mending(in_data, map, unit, run);
  const Positions start = mending.positions();
  const CostWeights of_ranks = balanced(mending.measure({1, 1}, 0), settings);
  const double rank_cost = mending.measure(of_ranks, 0).total();
  const auto in_costs = [&](double share) { return static_cast<float>(share * rank_cost); };
  const double missed = mending.measure(CostWeights(0, 0).with_misses(1), 0).total();
  const CostWeights weights = of_ranks.with_misses(in_costs(weight_of_misses(missed)));

  MendResult result{map};
  result.cost_after = result.cost_before = mending.measure(weights, 0).total();
  const std::vector<float> spacings = spacings_of(start, run);
  const MovePenalty move_penalty{start, static_cast<float>(kNoticeableMove * width / unit),
                                 in_costs(settings.move_penalty), spacings,
                                 in_costs(settings.crowding)};
  Positions best = start;
  const std::size_t rounds = rounds_for(map.rows, settings.effort);
  for (std::size_t round = 0; round < rounds && result.cost_after > 0 && width > 0; ++round) {
    run.report(static_cast<double>(round) / static_cast<double>(rounds));
    mending.move(round, turns_in(round, rounds), move_penalty);
    const double cost = mending.measure(weights, round + 1).total();
    if (cost >= result.cost_after) continue;
    result.cost_after = cost;
    best = mending.positions();
  }
  // A point that stayed keeps every digit.
  const std::vector<double> middle = middle_of(map);
  for (std::size_t at = 0; at < map.values.size(); ++at) {
    if (best.values[at] == start.values[at]) continue;
    result.coordinates.values[at] = middle[at % map.cols] + unit * best.values[at];
  }
  return result;
}

}  // namespace truemap
