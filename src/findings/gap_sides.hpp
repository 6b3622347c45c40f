#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "findings/gap_axis.hpp"
#include "findings/links.hpp"

namespace truemap {

/// Two sets of rows, and the place where they meet in the data.
class GapSides {
 public:
  /// A point that is in both, or has twins in both, counts for the first.
  GapSides(const NeighborLinks& links, std::span<const Index> a, std::span<const Index> b);

  /// The distinct points of each side. Unless both have some, nothing below may be asked.
  const SideRows& points() const { return points_; }
  bool is_on(std::size_t side, Index point) const { return side_of_[point] == side + 1; }
  std::size_t links_to(std::size_t side, Index point) const;
  /// From the first side to the second.
  const std::vector<BothSides<Index>>& links_across() const { return links_across_; }
  /// The link across around which there are the most others, or else a closest pair.
  BothSides<Index> contact() const { return contact_; }
  /// A few points of the smaller side at the contact. A ball around them takes in a rare group
  /// before it takes in the bulk of its large neighbour.
  std::vector<Index> center() const;

 private:
  void list_links_across();
  BothSides<Index> busiest_link() const;
  BothSides<Index> closest_pair() const;

  const NeighborLinks& links_;
  std::vector<std::uint8_t> side_of_;
  SideRows points_;
  std::vector<BothSides<Index>> links_across_;
  BothSides<Index> contact_{};
};

}  // namespace truemap
