#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "space/row_ranker.hpp"

namespace truemap {

/// Puts all points in order of their distance from one.
class RowOrder {
 public:
  /// Floats alone order the points past this many, where two swapped ranks no longer matter.
  static constexpr std::size_t kExactRanks = 4096;

  explicit RowOrder(const Distances& distances) : distances_(distances) {}

  /// The points with a known distance in `row`, nearest first. Valid until the next call.
  const std::vector<Index>& sort(Index point, std::span<const float> row);

 private:
  void radix_sort(std::span<const float> row);
  void settle(Index point, std::span<Index> close_calls);

  const Distances& distances_;
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> spare_;
  std::vector<Index> order_;
  std::vector<Neighbor> settled_;
};

}  // namespace truemap
