#include "spectral/axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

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

Matrix first_columns(const Matrix& matrix, std::size_t count) {
  Matrix kept(matrix.rows, count);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    std::ranges::copy(matrix.row(row).first(count), kept.row(row).begin());
  }
  return kept;
}

Matrix padded_to(const Matrix& matrix, std::size_t width) {
  Matrix wide(matrix.rows, width);
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    std::ranges::copy(matrix.row(row), wide.row(row).begin());
  }
  return wide;
}

double sum_of_squares(const Matrix& matrix) {
  return std::inner_product(matrix.values.begin(), matrix.values.end(), matrix.values.begin(), 0.0);
}

std::string describe_unused_axes(std::size_t used, std::size_t axes) {
  return fmt::format("The data spreads along only {} of the map's {} axes; the rest are 0.", used,
                     axes);
}

Matrix chosen_rows(const Matrix& rows, std::span<const Index> chosen) {
  Matrix kept(chosen.size(), rows.cols);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    std::ranges::copy(rows.row(chosen[i]), kept.row(i).begin());
  }
  return kept;
}

}  // namespace truemap
