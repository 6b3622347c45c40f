#pragma once

#include <vector>

#include "truemap/data.hpp"

namespace truemap {

/// What ids tell about a neighbour graph. Each list has an entry for each row of the data.
struct GraphOrder {
  std::vector<Index> rows;     ///< Its row in the graph.
  std::vector<Index> columns;  ///< The column or number that stands for it. Empty if not known.
  std::vector<double> ids;     ///< Its id, where all are whole numbers. Else empty.
};

/// The links among the data's rows, in their order. A number in a reordered list may count the rows
/// of the graph or those of the data, or be an id. The reading with the plainly shortest links
/// wins, and `InputError` is thrown if there is none.
SparseMatrix graph_in_order(const DataView& graph, const GraphOrder& order, const DataView& rows,
                            const DataOptions& options, const RunOptions& run);

}  // namespace truemap
