#include "stress/counted_rows.hpp"

#include "base/statistics.hpp"
#include "space/twins.hpp"

namespace truemap {

CountedRows::CountedRows(const Distances& all, const Recipe& recipe, const MapOptions& options,
                         Run& run)
    : point_of(has_own_radii(recipe, options) ? index_range(0, all.size())
                                              : find_first_twins(all, run)),
      points(all, number_distinct(point_of)) {}

}  // namespace truemap
