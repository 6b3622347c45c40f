#pragma once

#include <string>

#include "results/placed.hpp"
#include "truemap/results.hpp"

namespace truemap {

/// The object that `--json` prints.
std::string json_text(const Data& data, const Series& series, const io::DataSet& input);
std::string json_text(const Placed& placed);
std::string json_text(const ResultTable& table);

/// That of `--json`, for the page.
std::string json_text(const Finding& finding);

}  // namespace truemap
