#pragma once

#include "truemap/report.hpp"

namespace truemap::page {

/// Throws `InputError` for what `draw` cannot take.
void validate(const Data& data, const Series& series, const Annotations& annotations,
              const ReportOptions& options);

/// The maps have their neighbour lists, and `options` its notes.
std::string draw(const Data& data, const Series& series, const std::optional<CheckedMap>& yardstick,
                 const Annotations& annotations, const ReportOptions& options,
                 const RunOptions& run);

}  // namespace truemap::page
