#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "truemap/results.hpp"

namespace truemap::cli {

/// Throws `OptionError` if this build has no HTML report.
void require_report();

/// What the maker of the page should know before passing it on.
std::vector<std::string> page_notes(const Annotations& annotations, const Arguments& arguments);

/// The page of `--report`. Without `features`, the columns of `input` explain it.
std::string page(const Data& data, Series series, const io::DataSet& input,
                 const Arguments& arguments, std::optional<Features> features,
                 const RunOptions& run);

}  // namespace truemap::cli
