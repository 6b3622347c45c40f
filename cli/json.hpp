#pragma once

#include <string>

#include "cli/results.hpp"

namespace truemap::cli {

/// The object that `--json` prints.
std::string json_text(const Results& results);

}  // namespace truemap::cli
