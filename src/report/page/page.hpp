#pragma once

#include <map>

#include "truemap/report.hpp"

namespace truemap::page {

/// The linear maps that others are held against, by their number of axes.
using Yardsticks = std::map<std::size_t, CheckedMap>;

/// Throws `InputError` for what `draw` cannot take.
void validate(const Data& data, const Series& series, const Annotations& annotations,
              const ReportOptions& options);

/// The maps have their neighbour lists, and `options` its notes.
std::string draw(const Data& data, const Series& series, const Yardsticks& yardsticks,
                 const Annotations& annotations, const ReportOptions& options,
                 const RunOptions& run);

}  // namespace truemap::page
