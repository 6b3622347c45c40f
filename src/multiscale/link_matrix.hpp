#pragma once

#include <cstdint>
#include <vector>

#include "base/run.hpp"
#include "kernels/cauchy.hpp"

namespace truemap {

/// A symmetric sparse matrix, in blocks of rows.
class LinkMatrix {
 public:
  static constexpr std::size_t kRows = 256;

  struct Entry {
    Index target = 0;
    float weight = 0;
  };
  /// Block after block, with equally many entries in each row. One without a weight is no link.
  using Directed = std::vector<std::vector<Entry>>;

  /// The mean of a matrix and its transpose.
  LinkMatrix(Directed directed, std::size_t rows, Run& run);

  kernels::WeightedLinks block(std::size_t number) const {
    const Block& own = blocks_[number];
    return {own.starts, own.targets.data(), own.weights.data()};
  }

 private:
  struct Block {
    std::vector<std::uint32_t> starts{0};
    std::vector<Index> targets;
    std::vector<float> weights;
  };

  std::vector<Block> blocks_;
};

}  // namespace truemap
