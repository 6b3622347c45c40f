#pragma once

#include "io/load.hpp"

namespace CLI {
class App;
}

namespace truemap::cli {

/// The flags that say how to read the data and its maps.
void add_input_options(CLI::App& command, io::InputOptions& input);

}  // namespace truemap::cli
