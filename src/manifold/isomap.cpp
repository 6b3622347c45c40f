// Isomap and landmark Isomap: classical scaling of geodesic distances.

#include "manifold/isomap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "manifold/methods.hpp"
#include "space/geodesics.hpp"
#include "space/shortest_paths.hpp"
#include "space/sources.hpp"
#include "spectral/classical_scaling.hpp"
#include "spectral/pca.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr std::size_t kDefaultLandmarks = 200;

Matrix scale_paths(FloatBuffer paths, std::size_t size, std::size_t axes, Run& run) {
  run.begin("Finding axes");
  const std::vector<Index> all = index_range(0, size);
  const Projection found = classical_scaling(*stored_distances(std::move(paths), size, all, 1), all,
                                             axes, Accuracy::Result, run);
  return first_columns(found.coordinates, found.axes_used);
}

/// Landmark MDS: puts each point where its squared distances from the landmarks fit best, up to a
/// common shift.
Matrix triangulate(const Matrix& landmarks, const FloatBuffer& paths, std::size_t size, Run& run) {
  std::vector<double> squares(landmarks.cols);
  for (std::size_t i = 0; i < landmarks.values.size(); ++i) {
    squares[i % landmarks.cols] += landmarks.values[i] * landmarks.values[i];
  }
  Matrix map(size, landmarks.cols);
  const Chunks chunks{size, 1024};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t landmark = 0; landmark < landmarks.rows; ++landmark) {
      for (std::size_t axis = 0; axis < map.cols; ++axis) {
        const double gain = -0.5 * landmarks(landmark, axis) / squares[axis];
        for (std::size_t row = chunks.begin(chunk); row < chunks.end(chunk); ++row) {
          const double length = paths[landmark * size + row];
          map(row, axis) += gain * length * length;
        }
      }
    }
  });
  return map;
}

}  // namespace

Matrix isomap(const NeighborGraph& graph, std::size_t axes, std::size_t landmarks, Run& run) {
  const std::size_t size = graph.size();
  if (landmarks >= size) return scale_paths(all_paths(graph, run), size, axes, run);

  std::vector<Index> chosen = Random(run.seed()).permutation(size);
  chosen.resize(landmarks);
  const FloatBuffer paths = paths_from(graph, chosen, run);
  FloatBuffer among(landmarks * landmarks);
  for (std::size_t a = 0; a < landmarks; ++a) {
    run.poll();
    for (std::size_t b = 0; b <= a; ++b) {
      among[a * landmarks + b] = among[b * landmarks + a] = paths[a * size + chosen[b]];
    }
  }
  const Matrix anchors = scale_paths(std::move(among), landmarks, axes, run);
  return along_principal_axes(triangulate(anchors, paths, size, run), axes, run);
}

MapResult map_by_isomap(const Space& space, const MapOptions& options, Run& run) {
  const auto axes = static_cast<std::size_t>(options.dimensions);
  const std::size_t rows = space.distances().size();
  std::size_t landmarks =
      rows <= thresholds().isomap_rows ? rows : std::max(kDefaultLandmarks, 10 * axes);
  if (options.landmarks) landmarks = std::min(rows, static_cast<std::size_t>(*options.landmarks));
  if (landmarks > kMostGeodesicPoints) {
    throw InputError(
        fmt::format("isomap takes at most {} landmarks, not {}", kMostGeodesicPoints, landmarks));
  }
  const Manifold manifold(space, options.neighbors.value_or(kDefaultGraphNeighbors), run);
  Matrix map = isomap(manifold.graph(), axes, landmarks, run);
  multiply(map, manifold.distances().unit());
  const std::string ends = landmarks < manifold.size()
                               ? fmt::format("from {} random landmarks", landmarks)
                               : "between all pairs";
  return manifold.result(
      map, options.dimensions,
      fmt::format("It keeps the shortest paths {}, through {}.", ends, manifold.describe_links()));
}

}  // namespace truemap
