#pragma once

#include <optional>

#include "io/read.hpp"

namespace truemap::io {

/// A neighbour graph that is no table of numbers: its lines differ in length, or list ids. Those
/// become the numbers of their lines.
struct NeighborLines {
  DataSet graph;
  bool lists_ids = false;
};

/// Nothing for any other file. `rows` is how many the data's file has, which tells a header.
std::optional<NeighborLines> read_neighbor_lines(const Source& source, std::size_t rows,
                                                 const InputOptions& options, Run& run);

}  // namespace truemap::io
