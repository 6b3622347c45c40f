// Maximum variance unfolding (MVU) of Weinberger and Saul, where links may shrink.

#include <fmt/core.h>

#include "base/machine.hpp"
#include "manifold/isomap.hpp"
#include "manifold/methods.hpp"
#include "manifold/unfolding.hpp"
#include "spectral/axes.hpp"
#include "spectral/pca.hpp"
#include "truemap/error.hpp"

namespace truemap {

MapResult map_by_mvu(const Space& space, const MapOptions& options, Run& run) {
  constexpr std::size_t kStartAxes = 8;
  constexpr std::size_t kStartLandmarks = 100;
  constexpr int kMostSteps = 2000;
  require_at_most(options.method, 100'000, "rows", space.distances().size(),
                  "isomap maps any number");
  const Manifold manifold(space, options.neighbors.value_or(kDefaultGraphNeighbors), run);
  Unfolding found =
      unfold(manifold.graph(), isomap(manifold.graph(), kStartAxes, kStartLandmarks, run),
             kMostSteps, run);
  multiply(found.points, manifold.distances().unit());
  const Matrix map =
      along_principal_axes(found.points, static_cast<std::size_t>(options.dimensions), run);

  const double spread = sum_of_squares(found.points);
  MapResult result = manifold.result(
      map, options.dimensions,
      fmt::format("In {} steps, the links to {} unfolded to a sum of squares of {:.6g}, within an "
                  "estimated {:.2g}% of the optimum; the map's axes hold {:.1f}% of it.",
                  found.steps, manifold.describe_links(), spread, 100 * found.gap,
                  spread > 0 ? 100 * sum_of_squares(map) / spread : 100));
  if (!found.converged) {
    result.notes.push_back(fmt::format(
        "MVU did not converge in {} steps, so the map may not be fully unfolded.", found.steps));
  }
  return result;
}

}  // namespace truemap
