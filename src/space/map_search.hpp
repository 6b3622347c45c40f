#pragma once

#include <span>
#include <vector>

#include "kernels/shortlist.hpp"
#include "space/kd_tree.hpp"

namespace truemap {

/// Finds the nearest of a map's points to any position, in a few dimensions.
class MapSearch {
 public:
  static constexpr std::size_t kLeaf = 32;

  MapSearch(const Positions& positions, Run& run);

  /// All points, in an order that keeps near ones together.
  std::span<const Index> order() const { return tree_.order(); }

  /// Fills `list` with squared distances. The point at `skipped` in `order()` is left out.
  void find(const float* position, const kernels::Shortlist& list,
            std::size_t skipped = ~std::size_t{0}) const;

 private:
  std::size_t dimensions_;
  KdTree tree_;
  /// Block after block: its points' first coordinate, then their second. Padded with `kUnknown`.
  std::vector<float> coordinates_;
};

}  // namespace truemap
