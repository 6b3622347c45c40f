#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "space/column_statistics.hpp"
#include "truemap/data.hpp"

namespace truemap {

/// Squares of larger values, summed over all pairs, would overflow a double.
inline constexpr double kLargestValue = 1e140;

/// Throws an `InputError` that names the first cell of `subject` that is not finite or is past
/// `kLargestValue`. NaN is let through in a matrix of distances.
void require_usable_values(const DataView& view, std::string_view subject,
                           const DataOptions& options, Run& run);

/// Signs that these features will not give the map that the user has in mind.
std::vector<std::string> advise_on_features(const DataView& view, const ColumnStatistics& columns,
                                            const DataOptions& options, Run& run);

}  // namespace truemap
