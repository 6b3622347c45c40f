#include "patches/patch_mds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/statistics.hpp"
#include "patches/account.hpp"
#include "patches/landmarks.hpp"
#include "patches/subset.hpp"
#include "space/twins.hpp"
#include "spectral/axes.hpp"
#include "spectral/eigenpairs.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace patches {
namespace {

constexpr int kWalkNeighbors = 12;
constexpr double kDefaultOverlap = 2.0 / 3;
constexpr std::size_t kLargestPatch = 1000;
constexpr int kMostDimensions = 50;
// Above this many points, patches are made of landmarks.
constexpr std::size_t kMostWithoutLandmarks = 5000;
constexpr std::size_t kFirstLandmarks = 4000;
constexpr std::size_t kMostLandmarks = 64'000;

struct Request {
  Patches kind;
  std::size_t dimensions;
  std::optional<std::size_t> patch_size;
  double overlap;
  std::size_t neighbors;

  /// The smallest patch whose overlap fixes its place.
  std::size_t least_size() const {
    return static_cast<std::size_t>(
        std::ceil(static_cast<double>(dimensions + 1) / overlap - 1e-9));
  }
};

Request request_of(const MapOptions& options) {
  const Request request{options.patches.value_or(Patches::Diffusion),
                        static_cast<std::size_t>(options.dimensions), options.patch_size,
                        std::max(1e-9, options.overlap.value_or(kDefaultOverlap)),
                        static_cast<std::size_t>(options.neighbors.value_or(kWalkNeighbors))};
  if (options.dimensions > kMostDimensions) {
    throw OptionError(fmt::format("patch-mds makes maps of up to {} dimensions, not {}",
                                  kMostDimensions, options.dimensions));
  }
  const std::size_t size = request.patch_size.value_or(kLargestPatch);
  if (size > kLargestPatch) {
    throw OptionError(fmt::format("patch_size must be at most {}, not {}", kLargestPatch, size));
  }
  if (size < request.least_size()) {
    throw OptionError(
        fmt::format("patches must share at least {} points, but {} points with an overlap of "
                    "{:.3g} share fewer",
                    request.dimensions + 1, size, request.overlap));
  }
  return request;
}

struct Attempt {
  std::size_t patch_size;
  Quilt quilt;
  std::vector<std::string> notes;
  double residual;
};

Attempt attempt(const Landmarks& landmarks, const Request& request, std::size_t patch_size,
                Run& run) {
  const PatchShape shape{std::min(patch_size, landmarks.size()), request.overlap};
  run.begin("Choosing patches");
  Choice choice;
  if (shape.size == landmarks.size()) {
    choice.patches = {index_range(0, shape.size)};
  } else if (request.kind == Patches::Diffusion) {
    choice = diffusion_patches(landmarks.walk, shape, run);
  } else if (request.kind == Patches::Cover) {
    choice = cover_patches(*landmarks.distances, shape, run);
  } else {
    choice = cluster_patches(*landmarks.distances, shape, run);
  }
  run.begin("Fitting patches");
  Quilt quilt = stitch(*landmarks.distances, landmarks.walk, choice, request.dimensions, run);
  polish(quilt, run);
  const double residual = residual_of(quilt);
  return {shape.size, std::move(quilt), std::move(choice.notes), residual};
}

/// Noise tilts small patches and curvature bends large ones, so the residual is least in between.
Attempt best_attempt(const Landmarks& landmarks, const Request& request, Run& run) {
  constexpr std::size_t kPointsPerAxis = 12;
  constexpr std::size_t kFewestPatchesAcross = 8;
  if (request.patch_size) return attempt(landmarks, request, *request.patch_size, run);
  const std::size_t first =
      std::max(kPointsPerAxis * (request.dimensions + 1), request.least_size());
  Attempt best = attempt(landmarks, request, first, run);
  const auto improves = [&](std::size_t size) {
    Attempt next = attempt(landmarks, request, size, run);
    if (next.residual >= best.residual) return false;
    best = std::move(next);
    return true;
  };
  // A few patches agree whatever the data.
  const std::size_t largest = std::min(kLargestPatch, landmarks.size() / kFewestPatchesAcross);
  for (std::size_t size = 2 * first; size <= largest && improves(size);) size *= 2;
  if (best.patch_size == first && first / 2 >= request.least_size()) improves(first / 2);
  return best;
}

/// Takes four times the landmarks for as long as the sheet bends too sharply for those it has.
std::pair<Landmarks, Attempt> best_landmarks(const Distances& distances, const NeighborGraph& graph,
                                             const Request& request, Run& run) {
  constexpr double kGoodResidual = 0.02;
  constexpr double kWorthwhileShare = 0.8;
  const std::size_t size = distances.size();
  const Walk walk = walk_on(graph, run);
  Landmarks landmarks(distances, graph, walk,
                      size <= kMostWithoutLandmarks ? size : kFirstLandmarks, run);
  Attempt best = best_attempt(landmarks, request, run);
  // The other kinds compare all pairs of landmarks.
  const bool may_refine = request.kind == Patches::Diffusion && !request.patch_size;
  while (may_refine && landmarks.size() < std::min(size, kMostLandmarks) &&
         best.residual > kGoodResidual) {
    Landmarks more(distances, graph, walk, std::min(size, 4 * landmarks.size()), run);
    Attempt finer = attempt(more, request, best.patch_size, run);
    if (finer.residual > kWorthwhileShare * best.residual) break;
    landmarks = std::move(more);
    best = std::move(finer);
  }
  return {std::move(landmarks), std::move(best)};
}

MapResult unroll(const Distances& distances, const NeighborGraph& graph, const Request& request,
                 Run& run) {
  const auto [landmarks, best] = best_landmarks(distances, graph, request, run);
  const Quilt& quilt = best.quilt;
  Placement placed = place_all(distances, landmarks, quilt, run);

  MapResult result{.coordinates = std::move(placed.map), .notes = graph.notes};
  const std::size_t count = quilt.patches.size() - quilt.joints;
  result.summary = best.patch_size == distances.size()
                       ? "One patch holds all points, so this is classical scaling."
                       : fmt::format("Fitted {} {} patches of about {} {}. {}", count,
                                     name_of(request.kind), best.patch_size,
                                     landmarks.size() == distances.size()
                                         ? "points"
                                         : fmt::format("of {} landmarks", landmarks.size()),
                                     describe_fit(quilt));
  for (const auto& notes : {best.notes, doubts_about(quilt)}) {
    result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  }
  result.columns = {{.name = "patch", .groups = true}, {.name = "patch_residual"}};
  for (const Index home : placed.homes) {
    result.columns[0].values.push_back(home + 1);
    result.columns[1].values.push_back(quilt.patches[home].residual);
  }
  return result;
}

/// Gives each row the results of the distinct row at its entry of `sources`.
void copy_to_twins(MapResult& result, const std::vector<Index>& sources) {
  Matrix map(sources.size(), result.coordinates.cols);
  for (std::size_t row = 0; row < map.rows; ++row) {
    std::ranges::copy(result.coordinates.row(sources[row]), map.row(row).begin());
  }
  result.coordinates = std::move(map);
  for (PointColumn& column : result.columns) {
    const std::vector<double> values = std::exchange(column.values, {});
    for (const Index source : sources) column.values.push_back(values[source]);
  }
}

/// Many duplicates would be one another's only neighbours, so then each counts once.
MapResult unroll_distinct(const Space& space, const Request& request, Run& run) {
  constexpr double kHarmlessDistinctShare = 0.9;
  const Distances& all = space.distances();
  std::vector<Index> sources = find_first_twins(all, run);
  std::vector<Index> distinct;
  for (Index row = 0; row < sources.size(); ++row) {
    if (sources[row] == row) distinct.push_back(row);
    sources[row] = distinct.back() == row ? distinct.size() - 1 : sources[sources[row]];
  }
  const std::size_t size = distinct.size();
  if (size < 2 ||
      static_cast<double>(size) >= kHarmlessDistinctShare * static_cast<double>(all.size())) {
    return unroll(all, neighbor_graph(space, request.neighbors, run), request, run);
  }
  const auto distances = subset_of(all, std::move(distinct));
  const std::size_t k = std::min(request.neighbors, size - 1);
  const NeighborGraph graph =
      neighbor_graph(*distances, find_all_nearest(*distances, k, run), k, run);
  MapResult result = unroll(*distances, graph, request, run);
  result.summary += fmt::format(" Duplicates counted once, which left {} points.", size);
  copy_to_twins(result, sources);
  return result;
}

/// Centres the map and turns it to its principal axes, longest first.
void straighten(Matrix& map) {
  center(map);
  Matrix scatter(map.cols, map.cols);
  for (std::size_t row = 0; row < map.rows; ++row) {
    for (std::size_t a = 0; a < map.cols; ++a) {
      for (std::size_t b = 0; b < map.cols; ++b) scatter(a, b) += map(row, a) * map(row, b);
    }
  }
  const Matrix axes = all_eigenpairs(scatter).vectors;
  std::vector<double> turned(map.cols);
  for (std::size_t row = 0; row < map.rows; ++row) {
    std::ranges::fill(turned, 0);
    for (std::size_t a = 0; a < map.cols; ++a) {
      for (std::size_t b = 0; b < map.cols; ++b) turned[b] += map(row, a) * axes(a, b);
    }
    std::ranges::copy(turned, map.row(row).begin());
  }
  orient_axes(map);
}

}  // namespace
}  // namespace patches

MapResult map_by_patches(const Space& space, const MapOptions& options, Run& run) {
  MapResult result = patches::unroll_distinct(space, patches::request_of(options), run);
  patches::straighten(result.coordinates);
  multiply(result.coordinates, space.distances().unit());
  return result;
}

}  // namespace truemap
