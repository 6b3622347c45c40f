#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "space/neighbor_graph.hpp"

namespace truemap {

/// The distinct points of some data, and their neighbour graph. Duplicates would fill each other's
/// neighbourhoods, so the first of them stands for all.
class DistinctPoints {
 public:
  /// `space` must outlive it.
  DistinctPoints(const Space& space, int neighbors, Run& run);

  const Distances& distances() const { return distances_; }
  const NeighborGraph& graph() const { return graph_; }
  std::size_t size() const { return graph_.size(); }
  /// For each row, its distinct point.
  const std::vector<Index>& point_of() const { return point_of_; }

  /// "each point's 12 nearest neighbours".
  std::string describe_links() const;

 private:
  std::vector<Index> point_of_;
  std::unique_ptr<Distances> subset_;
  const Distances& distances_;
  NeighborGraph graph_;
};

}  // namespace truemap
