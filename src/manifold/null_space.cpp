#include "manifold/null_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "spectral/axes.hpp"
#include "spectral/smallest_eigenpairs.hpp"
#include "spectral/unsolved.hpp"

namespace truemap {
namespace {

/// Calls `visit(length in the data, length in the map)` for each link.
template <class Visit>
void compare_links(const NeighborGraph& graph, const Matrix& map, Visit visit) {
  for (std::size_t point = 0; point < graph.size(); ++point) {
    for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
      visit(graph.lengths[at], std::sqrt(squared_gap(map.row(point), map.row(graph.targets[at]))));
    }
  }
}

/// The point, if any, that holds most of one of these axes of length 1.
std::optional<Index> find_dominant_point(const Matrix& axes) {
  constexpr std::size_t kFewestToTell = 20;
  if (axes.rows < kFewestToTell) return {};
  for (Index point = 0; point < axes.rows; ++point) {
    if (dot(axes.row(point), axes.row(point)) > 0.5) return point;
  }
  return {};
}

}  // namespace

SparseSymmetric sum_of_squared_errors(std::size_t size, std::span<const std::vector<Index>> patches,
                                      std::span<const Matrix> errors, Run& run) {
  const auto cost = [&](std::size_t p, std::size_t a, std::size_t b) {
    return dot(errors[p].row(a), errors[p].row(b));
  };
  return sum_over_patches(size, patches, cost, run);
}

MapResult map_by_null_space(const Manifold& manifold, const SparseSymmetric& costs,
                            std::size_t axes, int dimensions, std::string summary, Run& run) {
  run.begin("Finding axes");
  Eigenpairs pairs;
  try {
    pairs = smallest_eigenpairs(costs, axes + 1, std::vector(manifold.size(), 1.0),
                                Accuracy::Result, run);
  } catch (const Unsolved&) {
    throw InputError(fmt::format(
        "the neighbourhoods overlap too little to fix the map, so no axis stands out; raise {}",
        spelled("neighbors")));
  }
  Matrix map = first_columns(pairs.vectors, std::min(axes, pairs.vectors.cols));
  const std::optional<Index> dominant = find_dominant_point(map);

  double in_data = 0;
  double in_map = 0;
  compare_links(manifold.graph(), map, [&](double d, double e) {
    in_data += d * d;
    in_map += e * e;
  });
  const double scale = in_map > 0 ? std::sqrt(in_data / in_map) : 0;
  std::size_t crushed = 0;
  compare_links(manifold.graph(), map,
                [&](double d, double e) { crushed += scale * e < d / 20 ? 1 : 0; });
  multiply(map, scale * manifold.distances().unit());

  MapResult result = manifold.result(map, dimensions, std::move(summary));
  // Rounding leaves an eigenvalue of 0 below this.
  const double zero = 1e-15 * eigenvalue_bound(costs);
  const double share =
      static_cast<double>(crushed) / static_cast<double>(manifold.graph().targets.size());
  if (pairs.values.size() > axes && pairs.values[axes] <= zero) {
    result.notes.emplace_back(
        "The neighbourhoods overlap too little to fix the map, so this is one of many that fit "
        "equally well. Use more neighbours.");
  } else if (dominant) {
    const auto& points = manifold.point_of();
    result.notes.push_back(fmt::format(
        "Row {} lies off the sheet and has taken an axis for itself, which squeezes the rest of "
        "the map. Remove it, or use patch-mds.",
        std::ranges::find(points, *dominant) - points.begin() + 1));
  } else if (share > 0.25) {
    result.notes.push_back(fmt::format(
        "The map has collapsed: {:.0f}% of the links are under a twentieth of their length. The "
        "data may be no smooth sheet; use more neighbours, or another method.",
        100 * share));
  }
  return result;
}

}  // namespace truemap
