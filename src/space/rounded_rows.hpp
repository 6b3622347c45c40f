#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "kernels/byte_distances.hpp"

namespace truemap {

/// Rows rounded to a byte for each value, each at a scale of its own.
class RoundedRows {
 public:
  RoundedRows(std::size_t rows, std::size_t columns);

  /// `values` may be a projection of a row whose squared length is `whole_square`. Threads may set
  /// different rows at once.
  void set(std::size_t row, std::span<const float> values, float whole_square);

  /// A small group may lie along an axis that the projection lacks. Its rows then leave far more
  /// than others do, and not at right angles, so more of their pairs are to be measured in full.
  void doubt_unusual_rests();

  kernels::ByteRows view(bool root) const;

 private:
  std::size_t columns_;
  std::size_t stride_;
  FloatBuffer storage_;
  std::vector<kernels::ByteScale> scales_;
  std::vector<float> rests_;
};

}  // namespace truemap
