#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "truemap/read.hpp"

/// An h5ad file records what its maps were made from. The Python package reads those records.
namespace truemap::cli {

struct Arguments;
struct Context;

/// Maps of a file, and what the command line says of the space to check them against.
struct SpaceRequest {
  std::string path;
  std::vector<std::string> maps;     ///< The NAME of each `FILE:NAME`.
  std::optional<std::string> part;   ///< The same for the data, if it was chosen.
  std::vector<std::string> columns;  ///< The names of the chosen ones. Empty for all.
  std::optional<std::string> metric;
  bool standardize = false;
  std::optional<int> pca;
  std::optional<int> geodesic;
};

struct MapSpace {
  std::string part;
  std::vector<std::size_t> columns;  ///< Empty for all.
  DataOptions options;
  /// Which space this is and why, then any doubts.
  std::vector<std::string> notes;
};

/// Gives nothing where a part is no table of cells. Throws `InputError`.
using SpaceFinder = std::function<std::optional<MapSpace>(const SpaceRequest&)>;

/// The command's DATA. Where its maps are parts of the same file, what the command line leaves open
/// is as the file records it.
io::DataSet load_space(const Arguments& arguments, const Context& context);

}  // namespace truemap::cli
