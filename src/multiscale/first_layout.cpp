// Classical scaling and a Sammon map of a sample, with every other point at the mean of its nearest
// in that sample.

#include "multiscale/first_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "base/vectors.hpp"
#include "space/pair_sample.hpp"
#include "space/sketch.hpp"
#include "spectral/axes.hpp"
#include "stress/exact_engine.hpp"
#include "stress/start.hpp"

namespace truemap {
namespace {

/// As many as the search measures without an index.
constexpr std::size_t kSample = 1280;

/// `nearest` has each point's nearest in the sample.
Matrix extended(const Matrix& sample, const Links& nearest, std::size_t size) {
  Matrix map(size, sample.cols);
  std::ranges::copy(sample.values, map.values.begin());
  for (std::size_t point = sample.rows; point < size; ++point) {
    const auto known =
        static_cast<std::size_t>(std::ranges::count_if(nearest.of(point), &Link::known));
    for (const Link& link : nearest.of(point).first(known)) {
      for (std::size_t axis = 0; axis < map.cols; ++axis) {
        map(point, axis) += sample(link.point, axis) / static_cast<double>(known);
      }
    }
  }
  return map;
}

/// A point with few known distances to the sample goes to the nearest of its neighbours that has a
/// position to trust.
void join_loose_points(const ShuffledRows& rows, const Links& in_sample, FirstLayout& layout,
                       Run& run) {
  std::vector<bool> is_held(rows.size());
  for (std::size_t point = 0; point < rows.size(); ++point) {
    is_held[point] = in_sample.of(point).back().known();
  }
  if (std::ranges::count(is_held, false) == 0) return;
  const Links nearest = rows.nearest_among(rows.first(rows.size()), kDefaultNeighbors, run);
  for (bool joined = true; std::exchange(joined, false); run.poll()) {
    for (std::size_t point = 0; point < rows.size(); ++point) {
      for (const Link& link : nearest.of(point)) {
        if (is_held[point] || !link.known() || !is_held[link.point]) continue;
        for (Matrix* map : {&layout.map, &layout.model}) {
          std::ranges::copy(map->row(link.point), map->row(point).begin());
        }
        is_held[point] = joined = true;
      }
    }
  }
}

/// A projection makes the better start, as it tears nothing. Sammon's map keeps more distances.
FirstLayout from_sample(const Space& space, const ShuffledRows& rows, const MapOptions& options,
                        Run& run) {
  constexpr std::size_t kNearest = 4;
  const Subset sample = rows.first(std::min(rows.size(), kSample));
  const DistanceSummary summary = summarize_distances(sample, run);
  const Problem problem{space, options, summary,
                        Schedule({Weight::Inverse, Terms::Data}, options, summary)};
  const Matrix projected = starting_map(problem, sample, run);
  const MapResult sammon = map_over_all_pairs(sample, problem.schedule,
                                              std::vector<float>(sample.size()), projected, run);
  if (sample.size() == rows.size()) return {projected, sammon.coordinates};
  const Subset all = rows.first(rows.size());
  const Links nearest = ivf_search(*sketch_or_same(all, run), sample.size(), kNearest, run);
  FirstLayout layout{extended(projected, nearest, rows.size()),
                     extended(sammon.coordinates, nearest, rows.size())};
  join_loose_points(rows, nearest, layout, run);
  return layout;
}

FirstLayout from_given(const Space& space, const Subset& points, const Matrix& given, Run& run) {
  map_distances(given, space.distances().size(), run, "the starting map");
  const Matrix map = chosen_rows(given, points.points());
  return {map, map};
}

/// Brings the bulk to a radius of 1, and draws in the outliers, which would take all of the anchor.
void normalize_bulk(Matrix& map) {
  constexpr double kFarthest = 2.5;
  const std::vector<double> middle = middle_of(map);
  std::vector<double> radii(map.rows);
  for (std::size_t point = 0; point < map.rows; ++point) {
    for (std::size_t axis = 0; axis < map.cols; ++axis) {
      map(point, axis) -= middle[axis];
      radii[point] = std::hypot(radii[point], map(point, axis));
    }
  }
  const double bulk = quantile(radii, 0.95);
  for (std::size_t point = 0; point < map.rows; ++point) {
    if (radii[point] == 0) continue;
    for (double& value : map.row(point)) value /= std::max(bulk, radii[point] / kFarthest);
  }
}

double distance_fit(const Distances& distances, const Matrix& map, Run& run) {
  constexpr std::size_t kPairs = 5000;
  std::vector<double> in_data;
  std::vector<double> in_map;
  for (const auto& [first, second] :
       sample_pairs(std::min(map.rows, kSample), kPairs, run.seed()).pairs) {
    const double distance = distances.exact(first, second);
    if (distance == kUnknown) continue;
    in_data.push_back(distance);
    in_map.push_back(squared_gap(map.row(first), map.row(second)));
  }
  return spearman(in_data, in_map, run);
}

}  // namespace

FirstLayout first_layout(const Space& space, const ShuffledRows& rows, const MapOptions& options,
                         Run& run) {
  constexpr double kRadius = 10;
  // Parts the points that start on one spot.
  constexpr double kJitter = 1e-4;
  const Subset points = rows.first(rows.size());
  FirstLayout layout = options.init ? from_given(space, points, *options.init, run)
                                    : from_sample(space, rows, options, run);
  for (Matrix* map : {&layout.map, &layout.model}) {
    normalize_bulk(*map);
    Random random(run.seed());
    for (double& value : map->values) value = kRadius * (value + kJitter * random.normal());
  }
  layout.fit = distance_fit(points, layout.model, run);
  return layout;
}

}  // namespace truemap
