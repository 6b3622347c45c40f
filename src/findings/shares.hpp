#pragma once

#include <vector>

#include "findings/partition.hpp"
#include "truemap/islands.hpp"

namespace truemap {

/// A share is the rows that one island has of one cluster. They are numbered from the largest.
struct Shares {
  explicit Shares(const Clustering& clustering);

  std::size_t size() const { return rows.size(); }

  std::vector<int> share_of;  ///< For each row. -1 for a stray.
  RowSets rows;
  std::vector<int> island;
  std::vector<int> cluster;
  /// Whether it is much of its island or of its cluster, and not just some misplaced points.
  std::vector<bool> is_major;
  /// For each island, its largest.
  std::vector<Index> main;
};

}  // namespace truemap
