#include "space/geodesics.hpp"

#include <fmt/core.h>

#include "space/distinct_points.hpp"
#include "space/shortest_paths.hpp"
#include "space/sources.hpp"
#include "truemap/error.hpp"

namespace truemap {

std::unique_ptr<Distances> geodesic_distances(const Space& straight, int neighbors,
                                              std::vector<std::string>& notes, Run& run) {
  if (const std::size_t size = straight.distances().size(); size > kMostGeodesicPoints) {
    throw InputError(
        fmt::format("geodesic distances are for at most {} rows, not {}; isomap maps any number",
                    kMostGeodesicPoints, size));
  }
  const DistinctPoints points(straight, neighbors, run);
  notes.insert(notes.end(), points.graph().notes.begin(), points.graph().notes.end());
  return stored_distances(all_paths(points.graph(), run), points.size(), points.point_of(),
                          points.distances().unit());
}

}  // namespace truemap
