#pragma once

#include "truemap/read.hpp"

namespace CLI {
class App;
}

namespace truemap::cli {

/// New rows take their metric and preparation from a model.
enum class Rows { Own, New, Explained };

/// The flags that say how to read the data and its maps.
void add_input_options(CLI::App& command, io::InputOptions& input, Rows rows = Rows::Own);

}  // namespace truemap::cli
