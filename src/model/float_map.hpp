#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/statistics.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// Takes a map's coordinates to floats and back. Floats are finest near 0, where the medians keep
/// the bulk of the points.
class FloatMap {
 public:
  FloatMap(const Matrix& map, double unit) : unit_(unit), center_(map.cols) {
    std::vector<double> sample(std::min<std::size_t>(map.rows, 255));
    for (std::size_t axis = 0; axis < map.cols; ++axis) {
      for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = map(i * map.rows / sample.size(), axis);
      }
      center_[axis] = quantile(sample, 0.5);
    }
  }

  float narrow(double coordinate, std::size_t axis) const {
    constexpr double kLargest = 1e16;  // Whose squares can still be summed.
    return static_cast<float>(
        std::clamp((coordinate - center_[axis]) / unit_, -kLargest, kLargest));
  }
  double widen(float coordinate, std::size_t axis) const {
    return center_[axis] + coordinate * unit_;
  }

  /// The first coordinate of each of `rows`, padded to `stride`, then the second, and so on.
  std::vector<float> by_axis(const Matrix& map, std::span<const Index> rows,
                             std::size_t stride) const {
    std::vector<float> coordinates(map.cols * stride);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t axis = 0; axis < map.cols; ++axis) {
        coordinates[axis * stride + i] = narrow(map(rows[i], axis), axis);
      }
    }
    return coordinates;
  }

 private:
  double unit_;
  std::vector<double> center_;
};

/// From `point` to each of the points that `FloatMap::by_axis` laid out without padding.
inline void squared_distances(std::span<const float> point, std::span<const float> by_axis,
                              std::span<float> out) {
  std::ranges::fill(out, 0.0F);
  const float* others = by_axis.data();
  for (const float own : point) {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] += (others[i] - own) * (others[i] - own);
    others += out.size();
  }
}

}  // namespace truemap
