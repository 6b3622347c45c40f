#pragma once

#include <memory>
#include <span>
#include <vector>

#include "space/cells.hpp"
#include "space/sources.hpp"

namespace truemap {

/// Points shared out among random pivots, so that a later row finds most of its nearest by looking
/// through a few cells. A copy of a point always finds it.
class IvfIndex {
 public:
  /// `references` must outlive it.
  IvfIndex(const Distances& references, Run& run);

  /// Up to `k` for each of `rows`, nearest first. They do not depend on the other rows.
  std::vector<std::vector<Neighbor>> nearest(const QuerySet& queries, std::span<const Index> rows,
                                             std::size_t k) const;

 private:
  /// The number of each pivot, padded to whole strips.
  std::vector<Index> numbers_;
  std::unique_ptr<Columns> pivots_;
  Cells cells_;
  std::unique_ptr<Columns> member_columns_;
};

}  // namespace truemap
