#pragma once

#include <span>
#include <vector>

#include "space/space.hpp"

/// The neighbour lists that estimated scores start from. Their distances are in double precision,
/// as a float could fall on the other side of σ.
namespace truemap {

struct ListsForEstimates {
  NeighborLists lists;
  bool are_exact = false;
};

/// The length of the data's lists, which is more than `k`.
std::size_t listed_in_data(std::size_t k, std::size_t size);

ListsForEstimates lists_in_data(const Space& space, std::size_t k, Run& run);

/// `k` + 1 for each point of a map. Its distances are cheap, so only the rows are kept.
class ListsInMap {
 public:
  /// `distances` are those of `map`, and must outlive this object.
  ListsInMap(const Matrix& map, const Distances& distances, std::size_t k, Run& run);

  /// Fills `list`, and returns it.
  std::span<const Neighbor> of(Index point, std::vector<Neighbor>& list) const;

 private:
  void keep_rows(const NeighborLists& lists);
  /// False where a list has only twins of its point, among which the tree would choose at random.
  bool find_in_tree(const Matrix& map, Run& run);

  const Distances& distances_;
  std::size_t listed_;
  std::vector<Index> rows_;
};

}  // namespace truemap
