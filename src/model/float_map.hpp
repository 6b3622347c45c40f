#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/statistics.hpp"
#include "kernels/lanes.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// Takes a map's coordinates to floats and back. Floats are finest near 0, where the medians keep
/// the bulk of the points.
class FloatMap {
 public:
  FloatMap(const Matrix& map, double unit) : unit_(unit), center_(rough_medians(map.view())) {}

  float narrow(double coordinate, std::size_t axis) const {
    constexpr double kLargest = 1e16;  // Whose squares can still be summed.
    return static_cast<float>(
        std::clamp((coordinate - center_[axis]) / unit_, -kLargest, kLargest));
  }
  std::vector<float> narrow(std::span<const double> position) const {
    std::vector<float> point(position.size());
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      point[axis] = narrow(position[axis], axis);
    return point;
  }
  double widen(float coordinate, std::size_t axis) const {
    return center_[axis] + coordinate * unit_;
  }

  /// The first coordinate of each of `rows`, then the second, and so on. Each axis is padded to
  /// whole vectors with `kUnknown`.
  std::vector<float> by_axis(const Matrix& map, std::span<const Index> rows) const {
    const std::size_t stride = round_up(rows.size(), kWidestVector);
    std::vector<float> coordinates(map.cols * stride, kUnknown);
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

}  // namespace truemap
