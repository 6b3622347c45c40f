#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "findings/disjoint_sets.hpp"
#include "findings/gap_test.hpp"
#include "findings/partition.hpp"

namespace truemap {

/// Two sets, the lower number first.
using SetPair = std::pair<Index, Index>;

inline SetPair pair_of_sets(std::size_t first, std::size_t second) {
  return {static_cast<Index>(std::min(first, second)), static_cast<Index>(std::max(first, second))};
}

/// How many links join each pair of sets that has any.
std::map<SetPair, std::size_t> count_links_between(const NeighborLinks& links,
                                                   std::span<const int> set_of);

/// Joins sets of points until every gap between neighbours is real. A set is joined to its best
/// linked neighbour first, and tested anew once it has grown, so that a few points that could
/// belong to either of two clusters do not make them one.
class Merger {
 public:
  /// `links` must outlive it.
  Merger(const NeighborLinks& links, std::span<const int> set_of);

  /// Joins only linked sets that lie on the same island, which `island_of_set` gives for each.
  void merge_within(std::span<const int> island_of_set, Run& run);
  /// Joins any that are linked or nearest to each other.
  void merge_all(Run& run);

  /// The points of each set. One that was joined to another is empty.
  const RowSets& sets() const { return sets_; }
  /// For each row, with -1 where it had that.
  std::vector<int> set_of() const;
  /// The real gaps between the sets as they now are.
  std::map<SetPair, const TestedGap*> real_gaps() const;

 private:
  struct Border {
    std::size_t links = 0;
    float distance = kUnknown;
    /// The last test, if it found a real gap, and how many points the two sets had then.
    TestedGap gap;
    std::size_t tested_points = 0;
  };

  Index smaller_of(SetPair pair) const {
    return sets_[pair.first].size() < sets_[pair.second].size() ? pair.first : pair.second;
  }
  bool is_open(SetPair pair, const Border& border) const;
  std::vector<SetPair> choose_pairs(std::span<const int> island_of_set) const;
  std::optional<TestedGap> test_border(SetPair pair) const;
  void merge_round(std::span<const SetPair> pairs, Run& run);
  void apply_joins(DisjointSets& joined);

  const NeighborLinks& links_;
  RowSets sets_;
  std::map<SetPair, Border> borders_;
  /// The sets as they were before islands were joined, and the set that each row was in then.
  RowSets parts_;
  std::vector<int> part_of_;
};

}  // namespace truemap
