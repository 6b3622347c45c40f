// Orthogonal Procrustes analysis without scaling, by a singular value decomposition (SVD).

#include <Eigen/SVD>
#include <algorithm>
#include <cmath>

#include "space/values.hpp"
#include "spectral/axes.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using Square = Eigen::MatrixXd;

double gain_of(const Matrix& centered) {
  double reach = 0;
  for (const double value : centered.values) reach = std::max(reach, std::abs(value));
  return 1 / unit_above(reach);
}

Eigen::Map<const Eigen::VectorXd> point(const Matrix& map, std::size_t row) {
  return {map.row(row).data(), static_cast<Eigen::Index>(map.cols)};
}

}  // namespace

Matrix align(const Matrix& map, const Matrix& reference) {
  require_well_formed(map.view());
  require_well_formed(reference.view());
  if (map.rows != reference.rows || map.cols != reference.cols || map.values.empty()) {
    throw InputError("two maps must have the same shape to be aligned");
  }
  Matrix moved = map;
  Matrix target = reference;
  center(moved);
  const std::vector<double> target_mean = center(target);
  multiply(target, gain_of(target));

  const auto dimensions = static_cast<Eigen::Index>(map.cols);
  Square covariance = Square::Zero(dimensions, dimensions);
  for (std::size_t row = 0; row < map.rows; ++row) {
    covariance.noalias() += point(target, row) * point(moved, row).transpose();
  }
  const Eigen::JacobiSVD<Square, Eigen::NoQRPreconditioner> parts(
      covariance, Eigen::ComputeFullU | Eigen::ComputeFullV);
  const Square rotation = parts.matrixU().lazyProduct(parts.matrixV().transpose());

  Matrix aligned(map.rows, map.cols);
  for (std::size_t row = 0; row < map.rows; ++row) {
    for (std::size_t axis = 0; axis < map.cols; ++axis) {
      aligned(row, axis) =
          rotation.row(static_cast<Eigen::Index>(axis)).dot(point(moved, row)) + target_mean[axis];
    }
  }
  return aligned;
}

}  // namespace truemap
