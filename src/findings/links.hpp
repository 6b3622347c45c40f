#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "space/nearest.hpp"
#include "space/space.hpp"

namespace truemap {

/// Fewer points than this can never show a gap.
inline constexpr std::size_t kSmallestSet = 6;

/// Each point's links to its nearest in the data. Duplicates would be counted as so many draws and
/// fill each other's lists, so the first of them stands for all. Lone far outliers take no part.
class NeighborLinks {
 public:
  /// No more than a check finds by default, so that its search serves.
  static constexpr std::size_t kEach = 12;

  /// `space` must outlive it. Only the first `kEach` of each list in `nearest` count.
  NeighborLinks(const Space& space, const NeighborLists& nearest, Run& run);

  const Distances& distances() const { return distances_; }
  std::size_t size() const { return first_twin_.size(); }
  /// The point that stands for `row`.
  Index point_of(Index row) const { return first_twin_[row]; }
  /// False for a later twin, a far outlier and a row with no known distance.
  bool takes_part(Index row) const { return counts_[row] > 0; }
  /// Nearest first. Empty unless it `takes_part`.
  std::span<const Index> of(Index point) const {
    return {&targets_[point * kEach], counts_[point]};
  }

  /// Its own links and those that lead to it, so that a mutual neighbour comes twice.
  std::span<const Index> around(Index point) const {
    return std::span(ends_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

  /// Whether links come in a few lengths, as they do for counts and for binary data.
  bool is_lattice() const { return is_lattice_; }

 private:
  void link(Index point, std::span<const Neighbor> nearest);
  void link_among_distinct(std::span<const Index> points, Run& run);
  void list_both_ends(Run& run);
  bool has_few_lengths() const;

  const Distances& distances_;
  std::vector<Index> first_twin_;
  std::vector<Index> targets_;
  std::vector<std::uint8_t> counts_;
  std::vector<std::size_t> starts_;
  std::vector<Index> ends_;
  bool is_lattice_ = false;
};

/// One more than `NeighborLinks::kEach` for each point, where there are as many.
std::shared_ptr<const NeighborLists> nearest_for_links(const Space& space, Run& run);

}  // namespace truemap
