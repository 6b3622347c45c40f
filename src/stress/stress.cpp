#include "stress/stress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.hpp"
#include "base/thresholds.hpp"
#include "spectral/axes.hpp"
#include "stress/exact_engine.hpp"
#include "stress/multilevel_engine.hpp"
#include "stress/start.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

void require_room_for_the_bulk(const FarPoints& far) {
  // Beyond this, centring the map would round the other points into one spot.
  constexpr double kFarthest = 1e12;
  if (far.factor <= kFarthest) return;
  throw InputError(
      fmt::format("{}, too far for one map to hold both; correct or remove it", far.description));
}

std::size_t choose_neighbors(const MapOptions& options, std::size_t rows,
                             std::vector<std::string>& notes) {
  const auto asked = static_cast<std::size_t>(options.neighbors.value_or(kDefaultNeighbors));
  if (asked < rows) return asked;
  if (options.neighbors) {
    throw InputError(fmt::format("{} is {}, but {} rows allow at most {}", spelled("neighbors"),
                                 asked, rows, rows - 1));
  }
  notes.push_back(fmt::format("With only {} rows, {} was lowered from {} to {}.", rows,
                              spelled("neighbors"), asked, rows - 1));
  return rows - 1;
}

MapResult map_exactly(const Problem& problem, const CountedRows& counted, Run& run) {
  const Space& space = problem.space;
  std::vector<float> radii(counted.points.size(), problem.radius);
  if (counted.points.size() < counted.point_of.size()) {
    MapResult result = map_over_all_pairs(counted.points, problem.schedule, radii,
                                          starting_map(problem, counted.points, run), run);
    result.coordinates = chosen_rows(result.coordinates, counted.point_of);
    return result;
  }
  if (problem.has_own_radii()) {
    radii = neighbor_radii(*space.nearby(problem.neighbors, run), problem.neighbors,
                           problem.summary.low);
    // A far point's radius would take in all others, and shake them by its rounding errors.
    for (const Index row : space.far_points().rows) {
      radii[row] = std::min(radii[row], static_cast<float>(problem.summary.high));
    }
  }
  return map_over_all_pairs(space.distances(), problem.schedule, radii, starting_map(problem, run),
                            run);
}

}  // namespace

MapResult minimize_stress(const Space& space, const Recipe& recipe, const MapOptions& options,
                          Run& run) {
  require_room_for_the_bulk(space.far_points());
  const Distances& distances = space.distances();
  const std::size_t size = distances.size();
  const CountedRows counted(distances, recipe, options, run);
  const DistanceSummary summary = summarize_distances(counted.points, run);
  const double radius = std::min(options.radius.value_or(0) / distances.unit(), 1e30);
  Problem problem{space,
                  options,
                  summary,
                  Schedule(recipe, options, summary),
                  static_cast<float>(radius),
                  kDefaultNeighbors};
  std::vector<std::string> notes;
  if (problem.has_own_radii()) problem.neighbors = choose_neighbors(options, size, notes);

  const Engine engine = options.engine.value_or(Engine::Auto);
  const bool exact =
      engine == Engine::Exact || (engine == Engine::Auto && size <= thresholds().all_pairs_rows);
  MapResult result = exact ? map_exactly(problem, counted, run) : map_by_levels(problem, run);
  center(result.coordinates);
  multiply(result.coordinates, distances.unit());
  result.notes = std::move(notes);
  return result;
}

}  // namespace truemap
