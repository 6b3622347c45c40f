#include "stress/stress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/random.hpp"
#include "spectral/axes.hpp"
#include "stress/exact_engine.hpp"
#include "stress/start.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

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
  }

  const Matrix start = starting_map(space, options, 1e-4 * summary.low, run);
  Matrix map = start;
  const Effort effort = effort_for(size, recipe);
  run_exact_engine(distances, Random(run.seed(), 1).permutation(size), schedule, radii, effort, map,
                   run);
  // The descent lets the map turn; set back, maps of one data set can be compared by eye.
  map = align(map, start);
  center(map);
  multiply(map, distances.unit());
  result.coordinates = std::move(map);
  result.summary = fmt::format(
      "Ran its schedule over all pairs: {} passes of pivot descent and {} steps of relaxation.",
      effort.passes, effort.relaxations);
  return result;
}

}  // namespace truemap
