// The gradient of the squared gap between a map and its model, both scaled to a deviation of 1. An
// axis along which the model is thin counts for more, or a straight line would buckle.

#include "multiscale/anchor.hpp"

#include <algorithm>
#include <cmath>

namespace truemap {

Moments::Moments(const Positions& map, const Positions& model) {
  for (std::size_t at = 0; at < map.values.size(); ++at) {
    add(at % map.dimensions, map.values[at], model.values[at]);
  }
}

void Moments::operator+=(const Moments& other) {
  for (std::size_t axis = 0; axis < y.size(); ++axis) {
    y[axis] += other.y[axis];
    yy[axis] += other.yy[axis];
    yz[axis] += other.yz[axis];
  }
}

Anchor::Anchor(const Positions& model, double thinnest)
    : size_(static_cast<double>(model.size())),
      axes_(model.dimensions),
      model_(model, model),
      thinnest_(thinnest) {}

Anchor::Force Anchor::force(const Moments& map, double strength) const {
  Force force;
  std::array<double, 3> squares{};
  double map_squares = 1e-12;
  double model_squares = 0;
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    force.middle[axis] = static_cast<float>(map.y[axis] / size_);
    squares[axis] = std::max(map.yy[axis] - map.y[axis] * map.y[axis] / size_, 0.0);
    map_squares += squares[axis];
    model_squares += model_.yy[axis];
  }
  const double variance = map_squares / (size_ * static_cast<double>(axes_));
  const double scale = std::sqrt(map_squares / model_squares);
  force.deviation = static_cast<float>(std::sqrt(variance));

  double outwards = 0;
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    const double share = model_.yy[axis] / model_squares * static_cast<double>(axes_);
    const double stiffness = strength / (variance * std::max(share, thinnest_));
    force.stiffness[axis] = static_cast<float>(stiffness);
    force.to_model[axis] = static_cast<float>(stiffness * scale);
    outwards += stiffness * (scale * map.yz[axis] - squares[axis]) / map_squares;
  }
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    force.to_middle[axis] = force.stiffness[axis] + static_cast<float>(outwards);
  }
  return force;
}

}  // namespace truemap
