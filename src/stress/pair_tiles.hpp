#pragma once

#include <memory>
#include <span>

#include "base/buffer.hpp"
#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// The distances between any two blocks of points: stored while they fit, else computed when asked
/// for, with the same bits.
class PairTiles {
 public:
  /// `points` must outlive this object.
  PairTiles(const Distances& distances, std::span<const Index> points, Run& run);

  /// `kBlock` distances for each pivot. Valid until this worker asks again.
  const float* tile(std::size_t pivot_block, std::size_t point_block, std::size_t worker);

 private:
  void compute(std::size_t pivot_block, std::size_t point_block, float* out) const;

  std::unique_ptr<Columns> columns_;
  std::span<const Index> points_;
  Chunks blocks_;
  bool stored_;
  /// All tiles, or one for each worker.
  FloatBuffer tiles_;
};

}  // namespace truemap
