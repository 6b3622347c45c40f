#include "space/row_scan.hpp"

#include "base/statistics.hpp"

namespace truemap {

RowScan::RowScan(const Distances& distances, const Run& run)
    : columns_(distances.columns(index_range(0, distances.size()))),
      width_(round_up(distances.size(), kernels::kStrip)),
      stride_(width_ + kWidestVector),
      buffers_(run.workers()) {}

void RowScan::fill(std::span<const Index> points, std::size_t worker) {
  if (buffers_[worker].data() == nullptr) {
    buffers_[worker] = FloatBuffer(kRowsAtOnce * stride_, kUnknown);
  }
  columns_->tile(points, 0, width_, row(0, worker), stride_);
  for (std::size_t i = 0; i < points.size(); ++i) row(i, worker)[points[i]] = kUnknown;
}

}  // namespace truemap
