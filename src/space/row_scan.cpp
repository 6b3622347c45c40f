#include "space/row_scan.hpp"

#include <algorithm>

#include "base/statistics.hpp"

namespace truemap {

RowScan::RowScan(const Distances& distances, const Run& run)
    : columns_(distances.columns(index_range(0, distances.size()))),
      width_(round_up(distances.size(), kernels::kStrip)),
      stride_(width_ + kWidestVector),
      buffers_(run.workers()) {}

Chunks RowScan::batches(std::size_t points) const {
  constexpr std::size_t kMostFloats = 500'000'000;
  constexpr std::size_t kFewestRows = 4;
  return {points, std::clamp(kMostFloats / (stride_ * buffers_.size()), kFewestRows, kRowsAtOnce)};
}

void RowScan::fill(std::span<const Index> points, std::size_t worker) {
  // Rows that are never asked for stay untouched, and so take no memory.
  if (buffers_[worker].data() == nullptr) buffers_[worker] = FloatBuffer(kRowsAtOnce * stride_);
  columns_->tile(points, 0, width_, row(0, worker), stride_);
  for (std::size_t i = 0; i < points.size(); ++i) {
    row(i, worker)[points[i]] = kUnknown;
    std::fill_n(row(i, worker) + width_, kWidestVector, kUnknown);
  }
}

}  // namespace truemap
