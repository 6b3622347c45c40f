#pragma once

#include <string>

#include "results/placed.hpp"
#include "truemap/results.hpp"

namespace truemap {

/// The object that `--json` prints.
std::string json_text(const Data& data, const Series& series, const io::DataSet& input);
std::string json_text(const Placed& placed);

}  // namespace truemap
