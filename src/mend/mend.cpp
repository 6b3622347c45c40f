#include "truemap/mend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "mend/moves.hpp"
#include "mend/rounds.hpp"
#include "mend/safeguard.hpp"
#include "options/option.hpp"
#include "space/bulk.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

std::string describe(const MendResult& result, const Matrix& map) {
  if (width_of(map) == 0) {
    return "All points lie on one spot, which leaves nothing to mend by. The map is unchanged; "
           "the method rank makes one from nothing.";
  }
  if (result.coordinates == map)
    return "No move made the map better and kept its look, so it is unchanged.";
  const std::size_t far = result.moves.far_rows.size();
  return fmt::format(
      "{} of the {} points moved far, which is more than {:.0f}% of the map's width. The median "
      "point moved {:.2f}% of it.",
      far, map.rows, 100 * kFarMove, 100 * median(result.moves.shares, 0));
}

/// Tries again, with more caution each time, until the safeguard allows the outcome.
MendResult mend_safely(const DataNeighbors& in_data, const Matrix& map, std::span<const Index> held,
                       double tradeoff, const Safeguard& safeguard, Run& run) {
  double given_cost = 0;
  for (const double caution : {1, 3, 9}) {
    const RoundOptions settings{.tradeoff = tradeoff,
                                .tear_factor = 1.9,
                                .move_penalty = 0.18 * caution,
                                .crowding = caution,
                                .effort = 1};
    MendResult result = mend_in_rounds(in_data, map, settings, run);
    if (result.coordinates == map) return result;
    for (const Index row : held)
      std::ranges::copy(map.row(row), result.coordinates.row(row).begin());
    safeguard.restore_width(result.coordinates);
    if (safeguard.allows(result.coordinates)) return result;
    given_cost = result.cost_before;
  }
  return {map, given_cost, given_cost};
}

}  // namespace

void validate(const MendOptions& options) {
  require_in_range(MapOptions{.tradeoff = options.tradeoff});
  validate(options.check);
}

MendResult mend(const Data& data, const Matrix& map, const MendOptions& options,
                const RunOptions& run) {
  validate(options);
  Run work(run);
  map_distances(map, data.size(), work);  // A bad map is refused before the search.
  if (map.cols > kMostMendedDimensions) {
    throw InputError(fmt::format("the map has {} axes, and mending takes at most {}", map.cols,
                                 kMostMendedDimensions));
  }
  const std::unique_ptr<Space> bulk = bulk_if_drowned(data.space(), work);
  const Space& space = bulk ? *bulk : data.space();
  const auto nearest = space.nearby(std::min(RankTables::kListed, data.size() - 1), work);
  const RankTables tables = rank_tables(space.distances(), *nearest, work);
  const DataNeighbors in_data(space.distances(), *nearest, tables);
  // In the bulk's space the far points pass for central ones.
  const auto held = bulk ? std::span(data.space().far_points().rows) : std::span<const Index>();
  MendResult result =
      mend_safely(in_data, map, held, options.tradeoff, Safeguard(data, map, options, run), work);
  result.moves = moves_between(map, result.coordinates);
  result.summary = describe(result, map);
  return result;
}

}  // namespace truemap
