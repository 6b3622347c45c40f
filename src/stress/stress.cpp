#include "stress/stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "space/pair_sample.hpp"
#include "spectral/axes.hpp"
#include "stress/exact_engine.hpp"
#include "stress/start.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

// Turning a map takes the cube of its dimensions, and cannot be cancelled.
constexpr std::size_t kMostTurnedDimensions = 100;

void require_room_for_the_bulk(const FarPoints& far) {
  // Beyond this, centring the map would round the other points into one spot.
  constexpr double kFarthest = 1e12;
  if (far.factor <= kFarthest) return;
  throw InputError(
      fmt::format("{}, too far for one map to hold both; correct or remove it", far.description));
}

double sammon_error(const Distances& distances, const Matrix& map, const PairSample& sample) {
  double sum = 0;
  for (const auto& [first, second] : sample.pairs) {
    const double d = distances.exact(first, second);
    double square = 0;
    for (std::size_t axis = 0; axis < map.cols; ++axis)
      square += std::pow(map(first, axis) - map(second, axis), 2);
    if (d > 0 && d < kUnknown) sum += std::pow(d - std::sqrt(square), 2) / d;
  }
  return sum;
}

std::size_t choose_neighbors(const MapOptions& options, std::size_t rows,
                             std::vector<std::string>& notes) {
  const auto asked = static_cast<std::size_t>(options.neighbors.value_or(kDefaultNeighbors));
  if (asked < rows) return asked;
  if (options.neighbors) {
    throw InputError(
        fmt::format("neighbors is {}, but {} rows allow at most {}", asked, rows, rows - 1));
  }
  notes.push_back(fmt::format("With only {} rows, neighbors was lowered from {} to {}.", rows,
                              asked, rows - 1));
  return rows - 1;
}

}  // namespace

MapResult minimize_stress(const Space& space, const Recipe& recipe, const MapOptions& options,
                          Run& run) {
  require_room_for_the_bulk(space.far_points());
  const Distances& distances = space.distances();
  const std::size_t size = distances.size();
  const DistanceSummary summary = summarize_distances(distances, run);
  const Schedule schedule(recipe, options, summary);

  MapResult result;
  const double radius = std::min(options.radius.value_or(0) / distances.unit(), 1e30);
  std::vector<float> radii(size, static_cast<float>(radius));
  if (recipe.weight == Weight::Step && !options.radius) {
    const std::size_t k = choose_neighbors(options, size, result.notes);
    radii = neighbor_radii(*space.nearest(k, run), k, summary.low);
    // A far point's radius would take in all others, and shake them by its rounding errors.
    for (const Index row : space.far_points().rows) {
      radii[row] = std::min(radii[row], static_cast<float>(summary.high));
    }
  }

  const Matrix start = starting_map(space, options, 1e-4 * summary.low, run);
  const Effort effort = effort_for(size, recipe);
  const PairSample judged = sample_pairs(size, effort.tries > 1 ? size * size : 0, run.seed());
  Matrix map;
  double least_stress = HUGE_VAL;
  Random random(run.seed(), 1);
  for (int attempt = 0; attempt < effort.tries; ++attempt) {
    Matrix tried = start;
    run_exact_engine(distances, random.permutation(size), schedule, radii, effort, tried, run);
    const double stress = sammon_error(distances, tried, judged);
    if (attempt > 0 && stress >= least_stress) continue;
    least_stress = stress;
    map = std::move(tried);
  }
  // The descent lets the map turn; set back, maps of one data set can be compared by eye.
  if (map.cols <= kMostTurnedDimensions) map = align(map, start);
  center(map);
  multiply(map, distances.unit());
  result.coordinates = std::move(map);
  result.summary = fmt::format(
      "Ran its schedule over all pairs: {} passes of pivot descent and {} steps of relaxation.",
      effort.passes, effort.relaxations);
  if (effort.tries > 1)
    result.summary += fmt::format(" The best of {} tries was kept.", effort.tries);
  return result;
}

}  // namespace truemap
