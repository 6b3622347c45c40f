// Weighted orthogonal Procrustes analysis, by Jacobi sweeps of Givens rotations.

#include "patches/rigid_motion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace truemap::patches {

RigidMotion::RigidMotion(std::size_t dimensions)
    : rotation_(dimensions, dimensions),
      shift_(dimensions),
      own_center_(dimensions),
      map_center_(dimensions),
      covariance_(dimensions, dimensions) {
  for (std::size_t axis = 0; axis < dimensions; ++axis) rotation_(axis, axis) = 1;
}

bool RigidMotion::measure(const FlatPatch& patch, const Matrix& map,
                          std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (total <= 0) return false;
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    double own = 0;
    double in_map = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      own += weights[i] * patch.coordinates(i, axis);
      in_map += weights[i] * map(patch.members[i], axis);
    }
    own_center_[axis] = own / total;
    map_center_[axis] = in_map / total;
  }
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    for (std::size_t own = 0; own < map.cols; ++own) {
      double sum = 0;
      for (std::size_t i = 0; i < weights.size(); ++i) {
        sum += weights[i] * (map(patch.members[i], axis) - map_center_[axis]) *
               patch.coordinates(i, own);
      }
      covariance_(axis, own) = sum / total;
    }
  }
  return true;
}

// Takes the best turn in the plane of each two axes, and returns the largest sine. Unlike a
// singular value decomposition, this leaves alone what the members do not settle, and is cheap.
double RigidMotion::sweep() {
  double largest = 0;
  for (std::size_t a = 0; a < rotation_.rows; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      double cosine =
          dot(rotation_.row(a), covariance_.row(a)) + dot(rotation_.row(b), covariance_.row(b));
      double sine =
          dot(rotation_.row(b), covariance_.row(a)) - dot(rotation_.row(a), covariance_.row(b));
      const double length = std::hypot(cosine, sine);
      if (length == 0) continue;
      cosine /= length;
      sine /= length;
      largest = std::max(largest, cosine < 0 ? 1 : std::abs(sine));
      for (std::size_t own = 0; own < rotation_.cols; ++own) {
        const double first = rotation_(a, own);
        rotation_(a, own) = cosine * first + sine * rotation_(b, own);
        rotation_(b, own) = cosine * rotation_(b, own) - sine * first;
      }
    }
  }
  return largest;
}

void RigidMotion::shift_to_center() {
  for (std::size_t axis = 0; axis < shift_.size(); ++axis) {
    shift_[axis] = map_center_[axis] - dot(rotation_.row(axis), own_center_);
  }
}

void RigidMotion::fit(const FlatPatch& patch, const Matrix& map, std::span<const double> weights) {
  constexpr int kMostSweeps = 50;
  if (!measure(patch, map, weights)) return;
  const auto settle = [&] {
    for (int done = 0; done < kMostSweeps && sweep() > 1e-12;) ++done;
    return dot(rotation_.values, covariance_.values);
  };
  const double agreement = settle();
  const Matrix unmirrored = rotation_;
  // The patch's last axis is its shortest, so this mirror image starts nearly in place.
  for (std::size_t axis = 0; axis < rotation_.rows; ++axis)
    rotation_(axis, rotation_.cols - 1) *= -1;
  if (settle() <= agreement) rotation_ = unmirrored;
  shift_to_center();
}

void RigidMotion::improve(const FlatPatch& patch, const Matrix& map,
                          std::span<const double> weights) {
  if (!measure(patch, map, weights)) return;
  sweep();
  shift_to_center();
}

}  // namespace truemap::patches
