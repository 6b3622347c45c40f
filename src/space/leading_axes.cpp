// A randomised range finder with one power iteration, which grows a block at a time.

#include "space/leading_axes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/statistics.hpp"
#include "space/float_sums.hpp"

namespace truemap {
namespace {

/// What is too short to have a direction becomes 0.
void scale_to_unit_length(std::span<float> values) {
  const float square = float_dot(values, values);
  const float gain = square > 1e-12F ? 1 / std::sqrt(square) : 0;
  for (float& value : values) value *= gain;
}

/// Brings values of any size near 1.
void scale_by_largest(std::span<float> values) {
  float largest = 1e-30F;
  for (const float value : values) largest = std::max(largest, std::abs(value));
  for (float& value : values) value /= largest;
}

}  // namespace

LeadingAxes::LeadingAxes(const kernels::PointRows& rows, std::span<const Index> sample)
    : rows_(rows), mean_(rows.stride) {
  std::vector<double> squares;
  for (const Index row : sample) squares.push_back(rows.totals[row]);
  const double most = 4 * quantile(squares, 0.9);
  std::ranges::copy_if(sample, std::back_inserter(bulk_),
                       [&](Index row) { return rows.totals[row] <= most; });
  for (const Index row : bulk_) {
    std::transform(mean_.begin(), mean_.end(), rows.values + row * rows.stride, mean_.begin(),
                   std::plus{});
  }
  for (float& value : mean_) value /= static_cast<float>(bulk_.size());
}

kernels::FloatFactor LeadingAxes::as_rows(std::span<const float> values) const {
  return {values.data(), values.size() / rows_.stride, rows_.stride, rows_.stride};
}

kernels::FloatFactor LeadingAxes::centered(std::span<const Index> chosen, FloatBuffer& room) const {
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const float* row = rows_.values + chosen[i] * rows_.stride;
    std::transform(row, row + rows_.stride, mean_.begin(), &room[i * rows_.stride], std::minus{});
  }
  return as_rows({room.data(), chosen.size() * rows_.stride});
}

void LeadingAxes::project(const kernels::FloatFactor& centered, std::size_t first, float* out,
                          std::size_t stride) const {
  const auto axes = as_rows(std::span(axes_).subspan(first * rows_.stride));
  kernels::add_float_product(centered, axes.transposed(), out, stride);
}

/// Gram-Schmidt, against the axes so far and then within the block.
void LeadingAxes::make_orthonormal(std::span<float> block) const {
  const std::size_t width = rows_.stride;
  for (std::size_t i = 0; i < kStep; ++i) scale_by_largest(block.subspan(i * width, width));
  std::vector<float> shares(kStep * count());
  project(as_rows(block), 0, shares.data(), count());
  for (float& share : shares) share = -share;
  kernels::add_float_product({shares.data(), kStep, count(), count()}, as_rows(axes_), block.data(),
                             width);
  for (std::size_t i = 0; i < kStep; ++i) {
    const auto axis = block.subspan(i * width, width);
    for (std::size_t j = 0; j < i; ++j) {
      const auto earlier = block.subspan(j * width, width);
      const float share = float_dot(axis, earlier);
      for (std::size_t c = 0; c < width; ++c) axis[c] -= share * earlier[c];
    }
    scale_to_unit_length(axis);
  }
}

void LeadingAxes::add_axes() {
  const std::size_t width = rows_.stride;
  if (axes_.empty()) {
    room_ = FloatBuffer(bulk_.size() * width);
    sample_ = centered(bulk_, room_);
  }
  std::vector<float> block(kStep * width);
  for (std::size_t i = 0; i < kStep; ++i) {
    std::copy_n(&room_[(count() + i) % bulk_.size() * width], width, &block[i * width]);
  }
  make_orthonormal(block);
  std::vector<float> scores(bulk_.size() * kStep);
  kernels::add_float_product(sample_, as_rows(block).transposed(), scores.data(), kStep);
  scale_by_largest(scores);
  std::ranges::fill(block, 0.0F);
  const kernels::FloatFactor by_row{scores.data(), bulk_.size(), kStep, kStep};
  kernels::add_float_product(by_row.transposed(), sample_, block.data(), width);
  // Once leaves rounding errors that are large beside what remains.
  make_orthonormal(block);
  make_orthonormal(block);
  axes_.insert(axes_.end(), block.begin(), block.end());
}

}  // namespace truemap
