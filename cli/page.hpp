#pragma once

#include <string>

#include "cli/arguments.hpp"
#include "truemap/results.hpp"

namespace truemap::cli {

/// Throws `OptionError` if this build has no HTML report.
void require_report();

/// The page of `--report`.
std::string page(const Data& data, Series series, const io::DataSet& input,
                 const Arguments& arguments, std::optional<Features> features,
                 const RunOptions& run);

}  // namespace truemap::cli
