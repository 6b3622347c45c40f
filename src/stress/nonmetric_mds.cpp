// Kruskal's non-metric multidimensional scaling (NMDS), minimised by L-BFGS.

#include "stress/nonmetric_mds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/machine.hpp"
#include "base/minimize.hpp"
#include "base/vectors.hpp"
#include "space/pair_sample.hpp"
#include "spectral/classical_scaling.hpp"
#include "spectral/pca.hpp"
#include "stress/kruskal_stress.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

/// Near 1 in size, and without the axes that it does not spread along.
Matrix nonmetric_start(const Space& space, const MapOptions& options, Run& run) {
  const auto axes = static_cast<std::size_t>(options.dimensions);
  const Distances& distances = space.distances();
  run.begin("Finding axes");
  if (options.init) return given_start(*options.init, distances.size(), run);
  const Projection found = classical_scaling(space, axes, Accuracy::Start, run);
  Matrix start = first_columns(found.coordinates, found.axes_used);
  multiply(start, 1 / distances.unit());
  return start;
}

/// The share of pairs that are under a hundredth as long in `map` as in the data.
double share_crushed(const Distances& distances, const Matrix& map) {
  const auto pairs = sample_pairs(distances.size(), 10'000, 0).pairs;
  const auto crushed = std::ranges::count_if(pairs, [&](const auto& pair) {
    const auto [a, b] = pair;
    const double given = distances.exact(a, b);
    return given < kUnknown && 100 * std::sqrt(squared_gap(map.row(a), map.row(b))) < given;
  });
  return static_cast<double>(crushed) / static_cast<double>(pairs.size());
}

}  // namespace

MapResult map_by_nonmetric_mds(const Space& space, const MapOptions& options, Run& run) {
  const Distances& distances = space.distances();
  require_at_most(options.method, 5'000, "rows", distances.size(), "sammon maps any number");
  Matrix map = nonmetric_start(space, options, run);
  KruskalStress stress(distances, map.cols, run);
  run.begin("Mapping");
  const Descent descent =
      minimize(std::ref(stress), map.values,
               {.most_steps = 500, .relative_gain = 2e-4, .low_enough = 1e-10}, run);
  multiply(map, stress.scale_of(map.values));
  const double crushed = share_crushed(distances, map);
  multiply(map, distances.unit());

  const auto axes = static_cast<std::size_t>(options.dimensions);
  map = along_principal_axes(map, axes, run);
  MapResult result{.coordinates = padded_to(map, axes),
                   .summary = fmt::format("Kruskal's stress is {:.6g}% after {} steps.",
                                          100 * std::sqrt(descent.value), descent.steps)};
  if (map.cols < axes) result.notes.push_back(describe_unused_axes(map.cols, axes));
  if (crushed > 0.1) {
    result.notes.push_back(fmt::format(
        "The map has collapsed: {:.0f}% of the pairs are under a hundredth of their distance. The "
        "order of distances allows that where groups or outliers lie far apart; map each group "
        "alone, or use sammon.",
        100 * crushed));
  } else {
    note_termination(descent.termination, "The stress was still falling", result.notes);
  }
  return result;
}

}  // namespace truemap
