// A multilevel, coarse-to-fine layout on nested random samples: our own scheme.

#include "stress/multilevel_engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/buffer.hpp"
#include "base/plan.hpp"
#include "base/random.hpp"
#include "base/thresholds.hpp"
#include "space/renumbering.hpp"
#include "space/sketch.hpp"
#include "stress/exact_engine.hpp"
#include "stress/sampled_relaxation.hpp"
#include "stress/shuffled_rows.hpp"
#include "stress/start.hpp"

namespace truemap {
namespace {

/// From the first level to `total`, by equal factors.
std::vector<std::size_t> level_sizes(std::size_t total) {
  constexpr double kMostGrowth = 3.5;
  const std::size_t first = thresholds().first_level;
  if (total <= first) return {total};
  const double growth = static_cast<double>(total) / static_cast<double>(first);
  const auto steps = static_cast<int>(std::ceil(std::log(growth) / std::log(kMostGrowth)));
  std::vector<std::size_t> sizes(steps + 1, total);
  for (int step = 0; step < steps; ++step) {
    sizes[step] =
        static_cast<std::size_t>(static_cast<double>(first) * std::pow(growth, 1.0 * step / steps));
  }
  return sizes;
}

/// Small levels can afford more.
int sweeps_for(std::size_t size, Polish polish) {
  const double work = polish == Polish::Full ? 1.2e6 : 6e5;
  const double fewest = polish == Polish::Full ? 30 : 10;
  return static_cast<int>(std::clamp(work / static_cast<double>(size), fewest, 80.0));
}

/// In high dimensions a point's radius on the map holds a steady share of all points, while its
/// neighbours stay as many. So that λ keeps its meaning, their weight grows with that crowd from
/// `exact_rows` on.
class NeighborGain {
 public:
  float advance(std::span<const float> radii, std::size_t dimensions) {
    const double size = std::log(radii.size());
    const double radius = quantile({radii.begin(), radii.end()}, 0.5);
    const double crowd = size + static_cast<double>(dimensions) * std::log(radius);
    const double beyond = size - std::max(size_, std::log(thresholds().exact_rows));
    if (beyond > 0) gain_ = std::max(0.0, gain_ + (crowd - crowd_) * beyond / (size - size_));
    size_ = size;
    crowd_ = crowd;
    return static_cast<float>(std::exp(gain_));
  }

 private:
  // All three are logarithms.
  double size_ = 0;
  double crowd_ = 0;
  double gain_ = 0;
};

std::vector<float> radii_of(const Problem& problem, const Links& nearest, std::size_t size) {
  if (!problem.has_own_radii()) return std::vector(size, problem.radius);
  std::vector<double> reaches(size);
  for (std::size_t point = 0; point < size; ++point) {
    for (const Link& link : nearest.of(point)) {
      if (link.known()) reaches[point] = link.distance;
    }
  }
  return radii_from(reaches, problem.summary.low);
}

/// The nearest of the points before `mapped`, or failing that a near one.
Link find_parent(const Distances& distances, Index point, std::span<const Link> nearest,
                 std::size_t mapped) {
  const auto listed = std::ranges::find_if(
      nearest, [&](const Link& link) { return link.known() && link.point < mapped; });
  if (listed != nearest.end()) return *listed;
  std::vector<float> to_first(thresholds().first_level);
  distances.list(point, index_range(0, to_first.size()), to_first.data());
  const auto least = std::ranges::min_element(to_first);
  return {*least < kUnknown ? *least : 0, static_cast<Index>(least - to_first.begin())};
}

/// Starts each new point beside its parent. One that lies far from all others starts as far out.
void add_points(const Problem& problem, const Distances& distances, const Links& nearest,
                Positions& positions, Run& run) {
  const std::size_t mapped = positions.size();
  std::vector<float> all = large_vector<float>(distances.size() * positions.dimensions);
  std::ranges::copy(positions.values, all.begin());
  positions.values = std::move(all);
  const Chunks chunks{distances.size() - mapped, 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    Random random(run.seed(), mapped + chunk);
    std::vector<double> direction(positions.dimensions);
    for (const Index point :
         index_range(mapped + chunks.begin(chunk), mapped + chunks.end(chunk))) {
      const Link parent = find_parent(distances, point, nearest.of(point), mapped);
      const bool remote = parent.distance > problem.summary.high;
      double square = 1e-300;
      for (std::size_t axis = 0; axis < direction.size(); ++axis) {
        direction[axis] = remote ? positions.of(parent.point)[axis] : random.uniform() - 0.5;
        square += direction[axis] * direction[axis];
      }
      const double length = (remote ? 1 : 0.05) * parent.distance / std::sqrt(square);
      for (std::size_t axis = 0; axis < direction.size(); ++axis) {
        positions.of(point)[axis] =
            static_cast<float>(positions.of(parent.point)[axis] + length * direction[axis]);
      }
    }
  });
}

/// The radius stops short of its final size, and the later levels go on from there. Shrinking it on
/// so few points would bend the overall layout more than the exact engine does on all of them.
Matrix map_first_level(const Problem& problem, const Subset& points, std::vector<float> radii,
                       Run& run) {
  constexpr float kWider = 4.0F / 3;
  for (float& radius : radii) radius *= kWider;
  return map_over_all_pairs(points, problem.schedule, radii, starting_map(problem, points, run),
                            run)
      .coordinates;
}

/// Points that lie together are stored together meanwhile, which keeps them in the cache.
void relax_in_map_order(const Distances& points, Links nearest, std::span<const float> radii,
                        const Sweeps& sweeps, Positions& positions, Run& run) {
  const std::size_t dimensions = positions.dimensions;
  const KdTree tree(positions, kernels::kBlock, run);
  const std::span<const Index> order = tree.order();
  Positions ordered{dimensions, large_vector<float>(positions.values.size())};
  std::vector<float> ordered_radii(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::copy_n(positions.of(order[place]), dimensions, ordered.of(place));
    ordered_radii[place] = radii[order[place]];
  }
  const Subset in_order(points, order);
  const auto sampled = sketch_or_same(in_order, run);
  nearest = renumbered(nearest, order, run);
  const Level level(*sampled, nearest, std::move(ordered_radii), run);
  nearest = {};
  relax_by_sampling(level, sweeps, ordered, run);
  for (std::size_t place = 0; place < order.size(); ++place) {
    std::copy_n(ordered.of(place), dimensions, positions.of(order[place]));
  }
}

/// The expected times of a level's two steps, in sweeps of one point.
struct LevelCost {
  LevelCost(std::size_t size, Polish polish)
      : search(kSweepsForASearch * static_cast<double>(size)),
        mapping(static_cast<double>(size) * sweeps_for(size, polish)) {}

  static constexpr double kSweepsForASearch = 28;
  double search;
  double mapping;
};

}  // namespace

MapResult map_by_levels(const Problem& problem, Run& run) {
  const ShuffledRows rows(problem.space, run);
  const std::vector<std::size_t> sizes = level_sizes(rows.size());
  const Polish polish = problem.schedule.recipe().polish;
  double total = 0;
  for (const std::size_t size : sizes) {
    const LevelCost cost(size, polish);
    total += cost.search + cost.mapping;
  }
  Plan plan(run, polish == Polish::Full ? Plan::Of::Call : Plan::Of::Step, total);

  Positions positions{static_cast<std::size_t>(problem.options.dimensions), {}};
  Sweeps sweeps{problem.schedule.weighting(1), 1, !problem.has_own_radii()};
  NeighborGain gain;
  for (const std::size_t size : sizes) {
    const LevelCost cost(size, polish);
    plan.next(cost.search);
    const Subset points = rows.first(size);
    Links nearest = rows.nearest_among(points, problem.neighbors, run);
    const std::vector<float> radii = radii_of(problem, nearest, size);
    if (problem.has_own_radii()) sweeps.gain = gain.advance(radii, positions.dimensions);
    plan.next(cost.mapping);
    if (size == sizes.front()) {
      const Matrix map = map_first_level(problem, points, radii, run);
      positions.values.assign(map.values.begin(), map.values.end());
    } else {
      add_points(problem, points, nearest, positions, run);
    }
    if (size < sizes.back() && size == sizes.front()) continue;
    run.begin(size == sizes.back() ? "Mapping" : fmt::format("Mapping the first {} points", size));
    sweeps.count = sweeps_for(size, polish);
    relax_in_map_order(points, std::move(nearest), radii, sweeps, positions, run);
  }
  return {.coordinates = rows.map_of_all(positions),
          .summary = fmt::format(
              "Ran its schedule over all pairs of {} points, and then relaxed up to "
              "{} points over neighbours and sampled pairs, the last time for {} sweeps.",
              sizes.front(), sizes.back(), sweeps.count)};
}

}  // namespace truemap
