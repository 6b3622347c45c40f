#include "spectral/axes.hpp"

#include <algorithm>
#include <cmath>

namespace truemap {

std::size_t count_real_axes(const std::vector<double>& eigenvalues, double noise) {
  const double floor = std::max(0.0, noise * eigenvalues.front());
  return static_cast<std::size_t>(
      std::ranges::count_if(eigenvalues, [&](double value) { return value > floor; }));
}

void orient_axes(Matrix& coordinates) {
  for (std::size_t axis = 0; axis < coordinates.cols; ++axis) {
    double reach = 0;
    for (std::size_t row = 0; row < coordinates.rows; ++row) {
      reach = std::max(reach, std::abs(coordinates(row, axis)));
    }
    double skew = 0;
    for (std::size_t row = 0; reach > 0 && row < coordinates.rows; ++row) {
      const double share = coordinates(row, axis) / reach;
      skew += share * share * share;
    }
    for (std::size_t row = 0; skew < 0 && row < coordinates.rows; ++row) {
      coordinates(row, axis) = -coordinates(row, axis);
    }
  }
}

std::vector<double> center(Matrix& coordinates) {
  std::vector<double> mean(coordinates.cols);
  for (std::size_t row = 0; row < coordinates.rows; ++row) {
    for (std::size_t c = 0; c < mean.size(); ++c) mean[c] += coordinates(row, c);
  }
  for (double& value : mean) value /= static_cast<double>(coordinates.rows);
  for (std::size_t row = 0; row < coordinates.rows; ++row) {
    for (std::size_t c = 0; c < mean.size(); ++c) coordinates(row, c) -= mean[c];
  }
  return mean;
}

void multiply(Matrix& coordinates, double factor) {
  for (double& value : coordinates.values) value *= factor;
}

}  // namespace truemap
