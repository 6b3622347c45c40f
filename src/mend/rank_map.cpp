#include "mend/rank_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "mend/rounds.hpp"
#include "space/twins.hpp"
#include "spectral/axes.hpp"
#include "stress/stress.hpp"

namespace truemap {
namespace {

/// The descent leaves twins a hair apart, and mending would then part them for good.
void join_twins(Matrix& map, const Distances& distances, Run& run) {
  const std::vector<Index> first_twins = find_first_twins(distances, run);
  for (Index row = 0; row < map.rows; ++row) {
    if (first_twins[row] != row) std::ranges::copy(map.row(first_twins[row]), map.row(row).begin());
  }
}

}  // namespace

MapResult map_by_ranks(const Space& space, const MapOptions& options, Run& run) {
  const auto dimensions = static_cast<std::size_t>(options.dimensions);
  const double tradeoff = options.tradeoff.value_or(kDefaultRankTradeoff);
  const auto wanted = std::max<std::size_t>(RankTables::kListed, options.neighbors.value_or(0));
  const auto nearest = space.nearby(std::min(wanted, space.distances().size() - 1), run);
  const RankTables tables = rank_tables(space.distances(), *nearest, run);

  // With less weight on the data's term the descent does not settle, and with more it crumples.
  MapOptions layout = options;
  layout.tradeoff = std::lerp(0.45, 0.95, tradeoff);
  MapResult result = minimize_stress(Space(space, tables, dimensions),
                                     {Weight::Step, Terms::Blend, Polish::Rough}, layout, run);
  join_twins(result.coordinates, space.distances(), run);
  if (dimensions > kMostMendedDimensions) {
    result.notes.push_back(
        fmt::format("The map was not mended, as it has more than {} axes.", kMostMendedDimensions));
    return result;
  }
  const RoundOptions settings{
      .tradeoff = tradeoff, .tear_factor = 1.5, .move_penalty = 0, .crowding = 2, .effort = 1.5};
  result.coordinates = mend_in_rounds(DataNeighbors(space.distances(), *nearest, tables),
                                      result.coordinates, settings, run)
                           .coordinates;
  center(result.coordinates);
  result.summary += " Then the map was mended. Its distances stand for ranks, and have no unit.";
  return result;
}

}  // namespace truemap
