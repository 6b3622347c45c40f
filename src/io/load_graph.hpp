#pragma once

#include <string>
#include <vector>

#include "truemap/read.hpp"

namespace truemap::io {

struct LoadedGraph {
  Numbers links;  ///< For `DataOptions::neighbor_graph`, in the data's order.
  std::vector<std::string> notes;
};

/// A neighbour graph, joined to the data as a map is. It may have further rows.
LoadedGraph load_graph(const std::string& source, const DataSet& data, const InputOptions& options,
                       const RunOptions& run, const Readers& readers);

}  // namespace truemap::io
