#pragma once

#include <array>

#include "space/kd_tree.hpp"

namespace truemap {

/// For each axis, sums over the points of a map y and of its model z.
struct Moments {
  std::array<double, 3> y{};
  std::array<double, 3> yy{};
  std::array<double, 3> yz{};

  Moments() = default;
  Moments(const Positions& map, const Positions& model);

  void add(std::size_t axis, float in_map, float in_model) {
    y[axis] += in_map;
    yy[axis] += in_map * in_map;
    yz[axis] += in_map * in_model;
  }
  void operator+=(const Moments& other);
};

/// Holds a map to the shape of its model, and leaves its scale free.
class Anchor {
 public:
  /// Along each axis it is `to_model` · z − `to_middle` · (y − `middle`).
  struct Force {
    std::array<float, 3> to_model{};
    std::array<float, 3> to_middle{};
    std::array<float, 3> middle{};
    std::array<float, 3> stiffness{};
    /// Of the map, over all axes.
    float deviation = 0;
  };

  /// `model` is centred, and does not lie on one spot. An axis is held the more firmly the
  /// smaller its variance is, down to `thinnest` times the mean of all.
  Anchor(const Positions& model, double thinnest);

  Force force(const Moments& map, double strength) const;

 private:
  double size_;
  std::size_t axes_;
  Moments model_;
  double thinnest_;
};

}  // namespace truemap
