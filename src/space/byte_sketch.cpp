#include "space/byte_sketch.hpp"

#include <algorithm>
#include <utility>

namespace truemap {
namespace {

float measure_in_full(const Distances& full, Index row, Index point) {
  float distance = 0;
  if (row != point) full.list(row, {&point, 1}, &distance);
  return distance;
}

class SketchColumns : public Columns {
 public:
  SketchColumns(const Distances& full, const kernels::ByteRows& rows, std::span<const Index> points)
      : full_(full),
        rows_(rows),
        points_(points.begin(), points.end()),
        strips_(size_of(round_up(points.size(), kernels::kStrip))) {
    kernels::lay_out_bytes(rows, points, strips_.data());
  }

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    const std::size_t laid_out = std::min(count, round_up(points_.size(), kernels::kStrip) - begin);
    std::vector<kernels::ClosePair> close;
    kernels::byte_tile(rows_, rows, strips_.data() + size_of(begin), laid_out, out, stride, close);
    for (const auto [r, c] : close) {
      out[r * stride + c] = measure_in_full(full_, rows[r], points_[begin + c]);
    }
    for (std::size_t r = 0; laid_out < count && r < rows.size(); ++r) {
      std::fill(out + r * stride + laid_out, out + r * stride + count, kUnknown);
    }
  }

 private:
  std::size_t size_of(std::size_t columns) const {
    return columns / kWidestVector * kernels::byte_strip_size(rows_.words);
  }

  const Distances& full_;
  kernels::ByteRows rows_;
  std::vector<Index> points_;
  FloatBuffer strips_;
};

}  // namespace

ByteSketch::ByteSketch(const Distances& full, RoundedRows rounded, bool root)
    : Distances(full.size(), full.unit()),
      full_(full),
      rounded_(std::move(rounded)),
      rows_(rounded_.view(root)) {}

void ByteSketch::list(Index from, std::span<const Index> to, float* out) const {
  std::vector<kernels::ClosePair> close;
  kernels::byte_list(rows_, from, to, out, close);
  for (const auto& pair : close) out[pair.column] = measure_in_full(full_, from, to[pair.column]);
}

std::unique_ptr<Columns> ByteSketch::columns(std::span<const Index> points) const {
  return std::make_unique<SketchColumns>(full_, rows_, points);
}

bool ByteSketch::doubts(Index first, Index second, float distance) const {
  const float square = rows_.root ? distance * distance : 2 * distance;
  return square < rows_.scales[first].doubt + rows_.scales[second].doubt;
}

}  // namespace truemap
