#include "stress/start.hpp"

#include <algorithm>
#include <optional>

#include "base/random.hpp"
#include "manifold/isomap.hpp"
#include "space/kd_tree.hpp"
#include "space/neighbor_graph.hpp"
#include "space/pair_sample.hpp"
#include "space/sketch.hpp"
#include "space/twins.hpp"
#include "spectral/classical_scaling.hpp"

namespace truemap {
namespace {

Matrix at_scale_of(const Distances& distances, const Matrix& given, Run& run) {
  constexpr std::size_t kPairs = 5'000;
  const auto in_map = map_distances(given, distances.size(), run, "the starting map");
  std::vector<double> ratios;
  for (const auto& [first, second] : sample_pairs(distances.size(), kPairs, run.seed()).pairs) {
    const double ratio = distances.exact(first, second) / in_map->exact(first, second);
    if (ratio > 0 && ratio < 1e15) ratios.push_back(ratio);
  }
  Matrix start = given;
  center(start);
  multiply(start, 1 / in_map->unit());
  multiply(start, median(std::move(ratios), 1));
  return start;
}

bool lacks_many_pairs(const Distances& distances, Run& run) {
  constexpr std::size_t kPairs = 2'000;
  if (!distances.has_missing()) return false;
  const auto sample =
      exact_distances(distances, sample_pairs(distances.size(), kPairs, run.seed()), run);
  return 4 * std::ranges::count(sample, kUnknown) > std::ssize(sample);
}

/// Where classical scaling will not do: its guess at the missing pairs would fold the map for good.
std::optional<Matrix> other_start(const Problem& problem, Run& run) {
  const Distances& distances = problem.space.distances();
  if (problem.options.init) return at_scale_of(distances, *problem.options.init, run);
  if (!lacks_many_pairs(distances, run)) return {};
  constexpr std::size_t kPathSources = 200;
  const auto axes = static_cast<std::size_t>(problem.options.dimensions);
  const NeighborGraph graph = neighbor_graph(problem.space, kDefaultNeighbors, run);
  return padded_to(isomap(graph, axes, kPathSources, run), axes);
}

/// Far points would take all of the axes, and leave the rest in one spot. They are set apart,
/// each at its distance along the first axis.
Matrix scaled_classically(const Space& space, std::span<const Index> rows, std::size_t dimensions,
                          Run& run) {
  const Distances& distances = space.distances();
  const FarPoints& far = space.far_points();
  const auto is_far = [&](Index row) { return std::ranges::binary_search(far.rows, row); };
  std::vector<Index> rest(rows.begin(), rows.end());
  std::erase_if(rest, is_far);
  Matrix scaled =
      classical_scaling(*sketch_or_same(distances, run), rest, dimensions, Accuracy::Start, run)
          .coordinates;
  multiply(scaled, 1 / distances.unit());
  Matrix start(rows.size(), dimensions);
  for (std::size_t i = 0, next = 0; i < rows.size(); ++i) {
    if (is_far(rows[i])) {
      start(i, 0) = reach_from(far.center, rows[i], distances);
    } else {
      std::ranges::copy(scaled.row(next++), start.row(i).begin());
    }
  }
  return start;
}

Matrix scaled_classically(const Space& space, std::size_t dimensions, Run& run) {
  if (!space.far_points().rows.empty()) {
    return scaled_classically(space, index_range(0, space.distances().size()), dimensions, run);
  }
  Matrix start = classical_scaling(space, dimensions, Accuracy::Start, run).coordinates;
  multiply(start, 1 / space.distances().unit());
  return start;
}

/// Also moves the middle of the points to the origin.
Matrix jittered(Matrix start, const Distances& distances, double jitter, Run& run) {
  const std::vector<Index> first_twins = find_first_twins(distances, run);
  Random random(run.seed());
  const std::vector<double> middle = middle_of(start);
  for (std::size_t axis = 0; axis < start.cols; ++axis) {
    for (std::size_t row = 0; row < start.rows; ++row) {
      start(row, axis) = first_twins[row] == row
                             ? start(row, axis) - middle[axis] + jitter * (random.uniform() - 0.5)
                             : start(first_twins[row], axis);
    }
  }
  return start;
}

}  // namespace

Matrix starting_map(const Problem& problem, Run& run) {
  const Distances& distances = problem.space.distances();
  const auto dimensions = static_cast<std::size_t>(problem.options.dimensions);
  run.begin("Finding a start");
  std::optional<Matrix> start = other_start(problem, run);
  return jittered(start ? std::move(*start) : scaled_classically(problem.space, dimensions, run),
                  distances, problem.jitter(), run);
}

Matrix starting_map(const Problem& problem, const Subset& points, Run& run) {
  const auto dimensions = static_cast<std::size_t>(problem.options.dimensions);
  run.begin("Finding a start");
  const std::optional<Matrix> whole = other_start(problem, run);
  return jittered(whole ? chosen_rows(*whole, points.points())
                        : scaled_classically(problem.space, points.points(), dimensions, run),
                  points, problem.jitter(), run);
}

}  // namespace truemap
