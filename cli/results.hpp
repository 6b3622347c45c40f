#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/load.hpp"
#include "truemap/compare.hpp"
#include "truemap/mend.hpp"

namespace truemap::cli {

/// A map with its diagnosis. One that was read from a file has no method.
using Entry = SweepEntry;

/// How a command's maps belong together. At most one is set.
struct Relation {
  const Sweep* sweep = nullptr;
  const Comparison* ranking = nullptr;
  const Moves* moves = nullptr;  ///< Where the second entry was mended from the first.
};

/// All that a command has found, from which each output is made.
struct Results : Relation {
  const io::DataSet& input;
  const Data& data;
  std::span<const Entry> entries;
  std::vector<std::string> init_notes;
};

/// The notes on the file and the data.
std::vector<std::string> input_notes(const io::DataSet& input, const Data& data);
/// The notes on the maps, each once. One that is not about all of them names its map.
std::vector<std::string> map_notes(const Results& results);

/// The table of `--points`, whose `path` decides the delimiter.
std::string points_table(const Results& results, const std::string& path);
std::string figure(const Results& results, const RunOptions& run);

}  // namespace truemap::cli
