#include "truemap/mend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "mend/moves.hpp"
#include "mend/rounds.hpp"
#include "options/option.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

std::string describe(const MendResult& result, const Matrix& map) {
  if (width_of(map) == 0) {
    return "All points lie on one spot, which leaves nothing to mend by. The map is unchanged; "
           "the method rank makes one from nothing.";
  }
  if (result.coordinates == map) return "No move made the map better, so it is unchanged.";
  const std::size_t far = result.moves.far_rows.size();
  return fmt::format(
      "{} of the {} points moved far, which is more than {:.0f}% of the map's width. The median "
      "point moved {:.2f}% of it.",
      far, map.rows, 100 * kFarMove, 100 * median(result.moves.shares, 0));
}

}  // namespace

void validate(const MendOptions& options) {
  require_in_range(MapOptions{.tradeoff = options.tradeoff});
}

MendResult mend(const Data& data, const Matrix& map, const MendOptions& options,
                const RunOptions& run) {
  validate(options);
  Run work(run);
  const Space& space = data.space();
  map_distances(map, data.size(), work);  // A bad map is refused before the search.
  if (map.cols > kMostMendedDimensions) {
    throw InputError(fmt::format("the map has {} axes, and mending takes at most {}", map.cols,
                                 kMostMendedDimensions));
  }
  const auto nearest = space.nearby(std::min(RankTables::kListed, data.size() - 1), work);
  const RankTables tables = rank_tables(space.distances(), *nearest, work);
  // A user's map should keep its look, and lose no continuity.
  const RoundOptions settings{
      .tradeoff = options.tradeoff, .tear_factor = 2.2, .move_penalty = 0.18, .effort = 1};
  MendResult result =
      mend_in_rounds(DataNeighbors(space.distances(), *nearest, tables), map, settings, work);
  result.moves = moves_between(map, result.coordinates);
  result.summary = describe(result, map);
  return result;
}

}  // namespace truemap
