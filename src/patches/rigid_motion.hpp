#pragma once

#include <span>
#include <vector>

#include "base/vectors.hpp"
#include "patches/flat_patch.hpp"

namespace truemap::patches {

/// A rotation, perhaps with a reflection, and then a shift. It takes a patch to its place in the
/// map.
class RigidMotion {
 public:
  explicit RigidMotion(std::size_t dimensions);

  void apply(std::span<const double> from, std::span<double> to) const {
    for (std::size_t axis = 0; axis < to.size(); ++axis) {
      double sum = shift_[axis];
      for (std::size_t own = 0; own < to.size(); ++own) sum += rotation_(axis, own) * from[own];
      to[axis] = sum;
    }
  }
  std::span<const double> shift() const { return shift_; }

  /// Becomes the motion that brings the members closest to their rows of `map`, each with its
  /// weight. It stays as it is if all weights are 0.
  void fit(const FlatPatch& patch, const Matrix& map, std::span<const double> weights);
  /// A step towards the same that never mirrors. In two dimensions one step is enough.
  void improve(const FlatPatch& patch, const Matrix& map, std::span<const double> weights);

 private:
  bool measure(const FlatPatch& patch, const Matrix& map, std::span<const double> weights);
  double sweep();
  void shift_to_center();

  Matrix rotation_;
  std::vector<double> shift_;
  /// From `measure`: the weighted means in the patch and in the map, and the covariance.
  std::vector<double> own_center_;
  std::vector<double> map_center_;
  Matrix covariance_;
};

}  // namespace truemap::patches
