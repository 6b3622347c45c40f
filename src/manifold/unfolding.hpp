#pragma once

#include <vector>

#include "space/neighbor_graph.hpp"

namespace truemap {

/// The solution of: maximise Σ‖y‖² over centred points, with no link longer than in the graph.
struct Unfolding {
  /// In as many dimensions as the optimum needs, in the unit of the graph.
  Matrix points;
  int steps = 0;
  /// How far Σ‖y‖² may be from the optimum, as a share of it.
  double gap = 0;
  bool converged = false;
};

/// `start` is a rough map with at most 8 columns.
Unfolding unfold(const NeighborGraph& graph, const Matrix& start, int most_steps, Run& run);

}  // namespace truemap
