// The multiscale map: t-SNE's cost with affinities from ranks, anchored to a Sammon map. It is our
// own, and related to multiscale t-SNE and DREAMS.

#include "multiscale/multiscale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/machine.hpp"
#include "base/vectors.hpp"
#include "multiscale/first_layout.hpp"
#include "multiscale/layout.hpp"
#include "space/bulk.hpp"
#include "spectral/axes.hpp"

namespace truemap {
namespace {

/// The fit of a layout beyond which the data is flat already.
constexpr double kFlatFrom = 0.998;

/// A layout that fits well costs few neighbours to hold, and is worth the most. But a half-firm
/// anchor breaks up a cloud's thin edge, so only data that is flat already gets more than a little.
double anchor_for(double fit) {
  if (fit > kFlatFrom) return 1;
  return std::min(0.07 / std::sqrt(1 - fit * std::abs(fit)), 0.3);
}

/// From t-SNE's 1 to 4, which looks like UMAP.
double final_exaggeration(const MapOptions& options) {
  return std::pow(4.0, options.tradeoff.value_or(kDefaultMultiscaleTradeoff));
}

DescentPlan plan_descent(std::size_t points, const MapOptions& options, double anchor, double fit) {
  const auto size = static_cast<double>(points);
  // Small data can afford more steps.
  const double steps = std::clamp(1.2e7 / size, 300.0, 600.0);
  return {.steps = static_cast<int>(steps),
          .early_exaggeration = 16,
          .exaggeration = static_cast<float>(final_exaggeration(options)),
          .anchor = static_cast<float>(4 * anchor * anchor / (1 - 0.9 * anchor)),
          // Other data may have a thin model only because one wide gap dwarfs the rest.
          .thinnest = fit > kFlatFrom ? 1e-4F : 0.5F,
          .growth = static_cast<float>(0.84 * std::max(std::log2(size / 1000), 0.0) / steps)};
}

/// A number for each far point. Those share one that lie together, as seen from the rest.
std::vector<std::size_t> group_far_points(const FarPoints& far, const Distances& distances) {
  constexpr double kTogether = 0.1;
  std::vector<Index> leaders;
  std::vector<std::size_t> groups;
  for (const Index row : far.rows) {
    const double radius = kTogether * reach_from(far.center, row, distances);
    const auto leader = std::ranges::find_if(
        leaders, [&](Index other) { return distances.exact(other, row) < radius; });
    groups.push_back(static_cast<std::size_t>(leader - leaders.begin()));
    if (leader == leaders.end()) leaders.push_back(row);
  }
  return groups;
}

/// On a circle beyond the edge of the map, or on one axis in a row.
void set_far_points_aside(const Space& space, Matrix& map) {
  const FarPoints& far = space.far_points();
  if (far.rows.empty()) return;
  for (const Index row : far.rows) std::ranges::fill(map.row(row), 0);
  double edge = 1;
  for (Index row = 0; row < map.rows; ++row) {
    edge = std::max(edge, std::sqrt(dot(map.row(row), map.row(row))));
  }
  const std::vector<std::size_t> groups = group_far_points(far, space.distances());
  const auto count = static_cast<double>(std::ranges::max(groups) + 1);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const double turn = static_cast<double>(groups[i]) / count;
    const std::span<double> position = map.row(far.rows[i]);
    position[0] = edge * (map.cols == 1 ? 1.5 + turn : 1.5 * std::cos(2 * std::numbers::pi * turn));
    if (map.cols > 1) position[1] = edge * 1.5 * std::sin(2 * std::numbers::pi * turn);
  }
}

MapResult map_bulk(const Space& space, const MapOptions& options, Run& run) {
  const ShuffledRows rows(space, run);
  if (rows.size() < 2) {
    return {Matrix(space.distances().size(), static_cast<std::size_t>(options.dimensions)),
            "The rows are all alike, so they lie on one spot."};
  }
  constexpr double kBytesPerPoint = 1500;
  require_memory(static_cast<double>(rows.size()) * kBytesPerPoint,
                 fmt::format("a multiscale map of {} points", rows.size()));
  const FirstLayout start = first_layout(space, rows, options, run);
  const double anchor = options.anchor.value_or(anchor_for(start.fit));
  const DescentPlan plan = plan_descent(rows.size(), options, anchor, start.fit);
  const Matrix map = descend_from(start, rows, column_count(space.values()), plan, run);
  return {
      rows.map_of_all(narrowed(map, 1)),
      fmt::format("Took {} steps, held to {} by an anchor of {:.2f}. Its distances have no unit.",
                  plan.steps, options.init ? "the starting map" : "a Sammon map", anchor)};
}

}  // namespace

MapResult map_by_multiscale(const Space& space, const MapOptions& options, Run& run) {
  require_at_most(options.method, kMostMultiscaleDimensions, "dimensions",
                  static_cast<std::size_t>(options.dimensions),
                  "its forces are made for maps to look at");
  const std::unique_ptr<Space> bulk = bulk_if_drowned(space, run);
  MapResult result = map_bulk(bulk ? *bulk : space, options, run);
  set_far_points_aside(space, result.coordinates);
  center(result.coordinates);
  return result;
}

}  // namespace truemap
