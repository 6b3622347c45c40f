#pragma once

#include <cstddef>
#include <optional>

#include "truemap/data.hpp"

/// Tests of what was made from what, for files that hold rows, a neighbour graph and maps side by
/// side. Each looks at a sample, so its cost hardly grows with the rows. A `graph` is a square
/// matrix of its links' lengths, in which 0 is no link.
namespace truemap {

/// A way to measure rows: so many of their first columns, by this metric.
struct Measure {
  std::size_t columns = 0;
  Metric metric = Metric::Euclidean;
};

/// The measure of `rows` that gives the lengths of the graph's links, if there is one. `expected`
/// is tried first. `other_counts` and `other_metrics` let the search go beyond it.
std::optional<Measure> measure_behind(const DataView& graph, const DataView& rows,
                                      const Measure& expected, bool other_counts,
                                      bool other_metrics, const RunOptions& run = {});

/// How closely a map follows a graph: the geometric mean of the ranks in the map of each row's few
/// nearest in the graph. It is about N/e for a map that has nothing to do with it, and infinite for
/// a graph without links.
double link_rank(const DataView& graph, const Matrix& map, const RunOptions& run = {});

/// Whether `scores` are `rows` times `loadings`, but for a shift, as principal components are.
bool is_projection(const Matrix& scores, const DataView& rows, const Matrix& loadings);

}  // namespace truemap
