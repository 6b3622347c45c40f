#pragma once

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
};

/// `map` in multiples of `unit`, seen from its middle, where floats are finest.
Positions narrowed(const Matrix& map, double unit);

/// A map cut into compact blocks of equally many points, by halving it along its longest side.
class MapBlocks {
 public:
  /// Some places in `order()`.
  struct Stretch {
    std::size_t begin;
    std::size_t end;
  };

  MapBlocks(const Positions& positions, std::size_t block_size, Run& run);

  /// All points, block after block.
  std::span<const Index> order() const { return order_; }
  const Chunks& blocks() const { return blocks_; }
  std::span<const Index> points_of(std::size_t block) const { return blocks_.of(order_, block); }

  /// Measures the blocks where their points now lie. `reaches` has a distance for each block.
  void measure(const Positions& positions, std::span<const float> reaches, Run& run);

  /// Lists, in rising order, the blocks that lie within their own reach of this one or within its.
  void find_near(std::size_t block, std::vector<Stretch>& near) const;

  /// Draws up to `most` points, evenly from all over `near`. Returns how many each stands for.
  float draw(std::span<const Stretch> near, std::size_t most, Random& random,
             std::vector<Index>& drawn) const;

 private:
  struct Node {
    std::size_t first_block;
    std::size_t end_block;
    std::size_t first_child = 0;  ///< The second follows it. 0 for a single block.
    float reach = 0;
  };

  void halve(const Positions& positions, const Node& node);
  void collect_near(std::size_t node, std::size_t leaf, std::vector<Stretch>& near) const;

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
