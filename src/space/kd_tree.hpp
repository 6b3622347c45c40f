#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/run.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// A map in floats, point after point.
struct Positions {
  std::size_t dimensions = 0;
  std::vector<float> values;

  std::size_t size() const { return values.size() / dimensions; }
  float* of(std::size_t point) { return &values[point * dimensions]; }
  const float* of(std::size_t point) const { return &values[point * dimensions]; }
  float squared_gap(std::size_t first, std::size_t second) const {
    float sum = 0;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      const float gap = of(first)[axis] - of(second)[axis];
      sum += gap * gap;
    }
    return sum;
  }
};

/// The median along each axis.
std::vector<double> middle_of(const Matrix& map);

/// `map` in multiples of `unit`, seen from its middle, where floats are finest.
Positions narrowed(const Matrix& map, double unit);

/// A map cut into compact blocks of equally many points, by halving it along its longest side.
class KdTree {
 public:
  /// Some places in `order()`.
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  struct Node {
    std::size_t first_block;
    std::size_t end_block;
    std::size_t first_child = 0;  ///< The second follows it. 0 for a single block.
    float reach = 0;              ///< The greatest among its blocks.
    float least_reach = 0;
  };

  KdTree(const Positions& positions, std::size_t block_size, Run& run);

  /// All points, block after block.
  std::span<const Index> order() const { return order_; }
  const Chunks& blocks() const { return blocks_; }
  std::span<const Index> points_of(std::size_t block) const { return blocks_.of(order_, block); }
  /// The root comes first, and each node before its children.
  std::span<const Node> nodes() const { return nodes_; }
  std::size_t leaf_of(std::size_t block) const { return leaves_[block]; }

  /// Measures the blocks where their points now lie. `reaches` has a distance for each block.
  void measure(const Positions& positions, std::span<const float> reaches, Run& run);

  /// From the node's box.
  float squared_gap_to(std::size_t node, const float* position) const {
    float sum = 0;
    for (std::size_t axis = 0; axis < dimensions_; ++axis) {
      const float gap =
          std::min(std::max(position[axis], lows_.of(node)[axis]), highs_.of(node)[axis]) -
          position[axis];
      sum += gap * gap;
    }
    return sum;
  }
  /// From `position` to the farthest corner of the node's box.
  float squared_radius(std::size_t node, const float* position) const;

  /// Lists, in rising order, the blocks that lie within their own reach of this one or within its.
  void find_near(std::size_t block, std::vector<Range>& near) const;

  /// Draws up to `most` points, evenly from all over `near`. Returns how many each stands for.
  float draw(std::span<const Range> near, std::size_t most, Random& random,
             std::vector<Index>& drawn) const;

  /// Calls `visit(block)`, roughly nearest first, for each block whose squared distance from
  /// `position` is below `limit`, which a visit may lower.
  template <class Visit>
  void visit_outwards(const float* position, const float& limit, Visit visit,
                      std::size_t node = 0) const {
    const std::size_t child = nodes_[node].first_child;
    if (child == 0) return visit(nodes_[node].first_block);
    const std::array<float, 2> squares{squared_gap_to(child, position),
                                       squared_gap_to(child + 1, position)};
    const std::size_t nearer = squares[1] < squares[0] ? 1 : 0;
    for (const std::size_t side : {nearer, 1 - nearer}) {
      if (squares[side] < limit) visit_outwards(position, limit, visit, child + side);
    }
  }

 private:
  void split(const Positions& positions, const Node& node);
  void collect_near(std::size_t node, std::size_t leaf, std::vector<Range>& near) const;

  std::size_t dimensions_;
  Chunks blocks_;
  std::vector<Index> order_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> leaves_;
  /// Each node's box: its least and its greatest coordinates.
  Positions lows_;
  Positions highs_;
};

}  // namespace truemap
