#pragma once

#include <string>

#include "cli/placed.hpp"
#include "cli/results.hpp"

namespace truemap::cli {

/// The object that `--json` prints.
std::string json_text(const Results& results);
std::string json_text(const Placed& placed);

}  // namespace truemap::cli
