// The multiscale map: t-SNE's cost with affinities from ranks, anchored to a Sammon map. It is our
// own, and related to multiscale t-SNE and DREAMS.

#include "multiscale/multiscale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/machine.hpp"
#include "multiscale/first_layout.hpp"
#include "multiscale/layout.hpp"
#include "space/bulk.hpp"
#include "spectral/axes.hpp"

namespace truemap {
namespace {

/// A layout that fits well costs few neighbours to hold, and is worth the most. But a half-firm
/// anchor breaks up a cloud's thin edge, so only data that is flat already gets more than a little.
double anchor_for(double fit) {
  constexpr double kFlatFrom = 0.998;
  if (fit > kFlatFrom) return 1;
  return std::min(0.07 / std::sqrt(1 - fit * std::abs(fit)), 0.3);
}

/// From t-SNE's 1 to 4, which looks like UMAP.
double final_exaggeration(const MapOptions& options) {
  return std::pow(4.0, options.tradeoff.value_or(kDefaultMultiscaleTradeoff));
}

DescentPlan plan_descent(std::size_t points, const MapOptions& options, double anchor) {
  const auto size = static_cast<double>(points);
  // Small data can afford more steps.
  return {.steps = static_cast<int>(std::clamp(1.2e7 / size, 300.0, 600.0)),
          .early_exaggeration = 16,
          .exaggeration = static_cast<float>(final_exaggeration(options)),
          .anchor = static_cast<float>(4 * anchor * anchor / (1 - 0.9 * anchor)),
          .growth = static_cast<float>(0.0014 * std::max(std::log2(size / 1000), 0.0))};
}

/// Beyond the edge of the map, along its first axis and in the order of their distances.
void set_far_points_aside(const Space& space, Matrix& map) {
  const FarPoints& far = space.far_points();
  const auto distance = [&](Index row) { return space.distances().exact(far.center, row); };
  double farthest = 0;
  for (const Index row : far.rows) {
    std::ranges::fill(map.row(row), 0);
    farthest = std::max(farthest, distance(row));
  }
  double edge = 1;
  for (const double value : map.values) edge = std::max(edge, std::abs(value));
  for (const Index row : far.rows) map(row, 0) = edge * (1.5 + distance(row) / farthest / 2);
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
  const DescentPlan plan = plan_descent(rows.size(), options, anchor);
  const MultiscaleLayout layout(rows, start.model, run);
  run.begin("Mapping");
  const Matrix map = layout.descend_from(start.map, start.model, plan, run);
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
