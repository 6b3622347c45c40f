#pragma once

#include <map>

#include "truemap/read.hpp"
#include "truemap/report.hpp"

namespace truemap::page {

/// The linear maps that others are held against, by their number of axes.
using Yardsticks = std::map<std::size_t, CheckedMap>;

/// Whether the page needs the columns as they were given for its features, since it holds the data
/// only as it is measured. Beside words, numbered columns would tell a reader nothing.
bool needs_given_columns(const Data& data, const Annotations& annotations);

/// The column names and features of a page of `data`, which was prepared from `input`. `given`
/// explains it in place of its own columns.
ReportOptions options_for(const Data& data, const io::DataSet& input,
                          std::optional<Features> given);

/// Throws `InputError` for what `draw` cannot take.
void validate(const Data& data, const Series& series, const Annotations& annotations,
              const ReportOptions& options);

/// The maps have their neighbour lists, and `options` its notes.
std::string draw(const Data& data, const Series& series, const Yardsticks& yardsticks,
                 const Annotations& annotations, const ReportOptions& options,
                 const RunOptions& run);

}  // namespace truemap::page
