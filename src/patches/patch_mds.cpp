#include "patches/patch_mds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/spelling.hpp"
#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "manifold/manifold.hpp"
#include "patches/fit_notes.hpp"
#include "patches/landmarks.hpp"
#include "spectral/axes.hpp"
#include "spectral/pca.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace patches {
namespace {

constexpr int kWalkNeighbors = 12;
constexpr double kDefaultOverlap = 2.0 / 3;
constexpr std::size_t kLargestPatch = 1000;
constexpr int kMostDimensions = 50;
constexpr std::size_t kMostLandmarks = 64'000;
// A fit that is this close is not worth improving.
constexpr double kGoodResidual = 0.02;

struct Request {
  Patches kind;
  std::size_t dimensions;
  std::optional<std::size_t> patch_size;
  double overlap;

  /// The smallest patch whose overlap fixes its place.
  std::size_t least_size() const {
    return static_cast<std::size_t>(
        std::ceil(static_cast<double>(dimensions + 1) / overlap - 1e-9));
  }
};

Request request_of(const MapOptions& options) {
  const Request request{options.patches.value_or(Patches::Diffusion),
                        static_cast<std::size_t>(options.dimensions), options.patch_size,
                        std::max(1e-9, options.overlap.value_or(kDefaultOverlap))};
  if (options.dimensions > kMostDimensions) {
    throw OptionError(fmt::format("patch-mds makes maps of up to {} dimensions, not {}",
                                  kMostDimensions, options.dimensions));
  }
  const std::size_t size = request.patch_size.value_or(kLargestPatch);
  if (size > kLargestPatch) {
    throw OptionError(
        fmt::format("{} must be at most {}, not {}", spelled("patch_size"), kLargestPatch, size));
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
  PatchLayout layout;
  std::vector<std::string> notes;
  double residual;
};

/// Keeps whichever fits better: the layout as it was stitched, or its patches laid on a sketch.
void try_sketch(PatchLayout& layout, const Landmarks& landmarks, Run& run) {
  // Polishing takes off about this much at best.
  constexpr double kMostGain = 3;
  Matrix sketch = landmarks.sketch(layout.map.cols, run);
  if (sketch.cols < layout.map.cols) return;
  PatchLayout other = layout;
  lay_on(other, std::move(sketch), run);
  if (residual_of(other) > kMostGain * residual_of(layout)) return;
  polish(other, run);
  if (residual_of(other) < residual_of(layout)) layout = std::move(other);
}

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
  PatchLayout layout =
      stitch(*landmarks.distances, landmarks.walk, choice, request.dimensions, run);
  polish(layout, run);
  if (residual_of(layout) > kGoodResidual) try_sketch(layout, landmarks, run);
  const double residual = residual_of(layout);
  return {shape.size, std::move(layout), std::move(choice.notes), residual};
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
  constexpr double kWorthwhileShare = 0.8;
  const std::size_t size = distances.size();
  const Walk walk = walk_on(graph, run);
  Landmarks landmarks(distances, graph, walk,
                      size <= thresholds().patch_rows ? size : thresholds().first_patch_landmarks,
                      run);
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

std::string describe(const Attempt& best, const Landmarks& landmarks, Patches kind,
                     std::size_t points) {
  if (best.patch_size == points) return "One patch holds all points, so this is classical scaling.";
  return fmt::format(
      "Fitted {} {} patches of about {} {}. {}", best.layout.patches.size() - best.layout.joints,
      name_of(kind), best.patch_size,
      landmarks.size() == points ? "points" : fmt::format("of {} landmarks", landmarks.size()),
      describe_fit(best.layout));
}

MapResult unroll(const Manifold& manifold, const Request& request, Run& run) {
  const Distances& distances = manifold.distances();
  const auto [landmarks, best] = best_landmarks(distances, manifold.graph(), request, run);
  const Placement placed = place_all(distances, landmarks, best.layout, run);
  Matrix map = along_principal_axes(placed.map, request.dimensions, run);
  multiply(map, distances.unit());

  MapResult result = manifold.result(map, static_cast<int>(request.dimensions),
                                     describe(best, landmarks, request.kind, manifold.size()));
  for (const auto& notes : {best.notes, warnings_about(best.layout, landmarks.walk)}) {
    result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  }
  result.columns = {{.name = "patch", .groups = true}, {.name = "patch_residual"}};
  for (const Index point : manifold.point_of()) {
    const Index best_patch = placed.best_patches[point];
    result.columns[0].values.push_back(best_patch + 1);
    result.columns[1].values.push_back(best.layout.patches[best_patch].residual);
  }
  return result;
}

}  // namespace
}  // namespace patches

MapResult map_by_patches(const Space& space, const MapOptions& options, Run& run) {
  const patches::Request request = patches::request_of(options);
  const Manifold manifold(space, options.neighbors.value_or(patches::kWalkNeighbors), run);
  return patches::unroll(manifold, request, run);
}

}  // namespace truemap
