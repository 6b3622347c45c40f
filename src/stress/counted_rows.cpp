#include "stress/counted_rows.hpp"

#include <algorithm>

#include "base/statistics.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

/// Where pairs are missing, a twin that knows other pairs than its first does is no mere copy.
std::vector<Index> first_copies(const Distances& all, Run& run) {
  std::vector<Index> first = find_first_twins(all, run);
  if (!all.has_missing()) return first;
  const std::vector<Index> rows = index_range(0, all.size());
  for (const Index row : rows) {
    if (first[row] == row) continue;
    run.poll();
    const auto knows_more = [&](Index other) {
      return all.exact(row, other) < kUnknown && all.exact(first[row], other) == kUnknown;
    };
    if (std::ranges::any_of(rows, knows_more)) first[row] = row;
  }
  return first;
}

}  // namespace

CountedRows::CountedRows(const Distances& all, const Recipe& recipe, const MapOptions& options,
                         Run& run)
    : point_of(has_own_radii(recipe, options) ? index_range(0, all.size())
                                              : first_copies(all, run)),
      points(all, number_distinct(point_of)) {}

}  // namespace truemap
