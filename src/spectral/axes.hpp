#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "truemap/matrix.hpp"

namespace truemap {

/// The points along some axes, in the data's units.
struct Projection {
  Matrix coordinates;
  /// How many of the axes the points spread along. They are 0 on the others.
  std::size_t axes_used = 0;
  /// For PCA, the share of the total variance that lies along the axes.
  double variance_kept = 0;
  /// For PCA, the axes as columns.
  Matrix axes;
};

/// How many of these falling eigenvalues are above `noise` times the first.
std::size_t count_real_axes(const std::vector<double>& eigenvalues, double noise);

/// Mirrors each axis so that its longer tail points up, a rule that row order cannot change.
void orient_axes(Matrix& coordinates);

/// Moves the mean to the origin, and returns where it was.
std::vector<double> center(Matrix& coordinates);

void multiply(Matrix& coordinates, double factor);

Matrix first_columns(const Matrix& matrix, std::size_t count);

Matrix chosen_rows(const Matrix& rows, std::span<const Index> chosen);

/// With columns of zeros added, up to `width`.
Matrix padded_to(const Matrix& matrix, std::size_t width);

double sum_of_squares(const Matrix& matrix);

/// The note for a map that spreads along only `used` of its `axes`.
std::string describe_unused_axes(std::size_t used, std::size_t axes);

}  // namespace truemap
