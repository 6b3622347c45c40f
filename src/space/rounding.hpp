#pragma once

#include <span>
#include <string>
#include <vector>

#include "space/column_statistics.hpp"
#include "truemap/data.hpp"

/// Whatever divides by a spread, or goes by order alone, would make a feature of rounding error.
namespace truemap {

/// Whether values from `least` to `most` differ, but only as one number does that was computed in
/// several ways, in double or in single precision.
bool is_rounding_error(double least, double most);

/// Gives the columns that vary by rounding error alone a deviation of 0, and returns their slots.
std::vector<std::size_t> settle_rounding(ColumnStatistics& columns);

/// Throws `InputError` for a row whose direction, which cosine and correlation go by, is rounding
/// error. `centered_size` is the size of the table's values if its columns were centred, or else 0.
void require_directions(const DataView& view, Metric metric, double centered_size,
                        std::span<const std::string> row_names, Run& run);

}  // namespace truemap
