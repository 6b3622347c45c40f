#pragma once

#include <string>
#include <vector>

#include "truemap/model.hpp"
#include "truemap/read.hpp"

namespace truemap {

/// `options`, so that new rows are read as the fitted ones were.
io::InputOptions options_for_new_rows(io::InputOptions options, const ModelInfo& model);

/// All that `place` has found, from which each of its outputs is made.
struct Placed {
  const ModelInfo& model;
  const io::DataSet& input;
  const Placement& placement;

  double trustworthiness() const;
  double continuity() const;
  std::size_t unfamiliar() const;
  /// The rows with the lowest scores, worst first.
  std::vector<Index> worst() const;
  std::vector<std::string> notes() const;
};

std::string placed_summary(const Placed& placed);
/// The table of `--points`, whose `path` decides the delimiter.
std::string placed_table(const Placed& placed, const std::string& path, bool with_familiarity,
                         const RunOptions& run);

}  // namespace truemap
