#pragma once

#include <vector>

#include "space/ivf_search.hpp"
#include "space/kd_tree.hpp"
#include "space/space.hpp"
#include "space/subset.hpp"

namespace truemap {

/// The rows that a method for large data maps, in random order. Duplicates are mapped once, and far
/// points, which would shake all others, not at all.
class ShuffledRows {
 public:
  ShuffledRows(const Space& space, Run& run);

  std::size_t size() const { return rows_.size(); }
  Subset first(std::size_t count) const {
    return {space_.distances(), std::span(rows_).first(count)};
  }
  Subset at(std::span<const Index> places) const;

  /// Up to `k` for each of the first few, which go by their places.
  Links nearest_among(const Subset& points, std::size_t k, Run& run) const;

  /// Puts each duplicate on its twin, and each far point at its distance along the first axis.
  Matrix map_of_all(const Positions& positions) const;

 private:
  const Space& space_;
  std::vector<Index> rows_;
  /// For each row, the place of its first twin.
  std::vector<Index> places_;
  /// Whether so few rows are left out that the neighbours among all rows will do.
  bool nearly_all_ = false;
};

}  // namespace truemap
