#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

/// Gives each worker the distances from a few points to all points at a time, so that a pass over
/// all pairs takes memory linear in N.
class RowScan {
 public:
  /// Enough rows that each pass over the columns is worth its trip through memory.
  static constexpr std::size_t kRowsAtOnce = 24;

  RowScan(const Distances& distances, const Run& run);

  /// For so many points: of `kRowsAtOnce`, or fewer where all workers' rows would take gigabytes.
  Chunks batches(std::size_t points) const;

  /// Computes the rows of up to `kRowsAtOnce` points. Each is `kUnknown` at the point itself.
  void fill(std::span<const Index> points, std::size_t worker);
  /// Padded as the scans need it.
  float* row(std::size_t position, std::size_t worker) {
    return buffers_[worker].data() + position * stride_;
  }

 private:
  std::unique_ptr<Columns> columns_;
  std::size_t width_;
  std::size_t stride_;
  std::vector<FloatBuffer> buffers_;
};

}  // namespace truemap
