// What PCA leaves out of a row: the root of its Q statistic.

#include "data/residuals.hpp"

#include <algorithm>
#include <cmath>

#include "base/squared.hpp"
#include "space/used_columns.hpp"
#include "spectral/offset_columns.hpp"

namespace truemap {
namespace {

double residual_of(double square, std::span<const double> scores, double unit) {
  for (const double score : scores) square -= (score / unit) * (score / unit);
  // A row so far out that its square overflows leaves NaN.
  return std::isnan(square) ? HUGE_VAL : unit * std::sqrt(std::max(square, 0.0));
}

}  // namespace

std::vector<double> squares_from_mean(const DataView& view, const Basis& basis, Run& run) {
  const OffsetsRemoved table(view, basis.mean, basis.unit, basis.used);
  const double gain = 1 / basis.unit;
  const auto square = [&](double value, std::size_t c) {
    const double offset = (value - table.mean[c]) * gain;
    return offset * offset;
  };
  // A sparse row is one of zeros, corrected at its stored cells.
  std::vector<double> at_zero(basis.mean.size());
  double of_zeros = 0;
  for (std::size_t c = 0; is_sparse(view) && c < at_zero.size(); ++c) {
    of_zeros += at_zero[c] = square(0, c);
  }
  std::vector<double> squares(row_count(view));
  for_each_row(view, run, [&](std::size_t row) {
    double sum = of_zeros;
    for_each_cell(table.rows.view, row, [&](std::size_t column, double value) {
      const auto slot = slot_of(basis.used, column);
      sum += slot ? square(value, *slot) - at_zero[*slot] : (value * gain) * (value * gain);
    });
    squares[row] = std::max(sum, 0.0);
  });
  return squares;
}

std::vector<double> residuals(const DataView& view, const Basis& basis, const Matrix& scores,
                              Run& run) {
  std::vector<double> found = squares_from_mean(view, basis, run);
  for (std::size_t row = 0; row < found.size(); ++row) {
    found[row] = residual_of(found[row], scores.row(row), basis.unit);
  }
  return found;
}

// The axes lean towards their own rows, the more so the more columns there are. Dividing by one
// less the row's leverage undoes that, as in regression's PRESS residual.
std::vector<double> held_out_residuals(const DataView& view, const Basis& basis,
                                       const Matrix& scores, Run& run) {
  const auto square = [&](std::size_t row, std::size_t axis) {
    return squared(scores(row, axis) / basis.unit);
  };
  std::vector<double> scatter(scores.cols);
  for (std::size_t row = 0; row < scores.rows; ++row) {
    for (std::size_t axis = 0; axis < scores.cols; ++axis) scatter[axis] += square(row, axis);
  }
  const auto count = static_cast<double>(scores.rows);
  std::vector<double> found = squares_from_mean(view, basis, run);
  for (std::size_t row = 0; row < scores.rows; ++row) {
    double slack = 1 - 1 / count;
    for (std::size_t axis = 0; axis < scores.cols; ++axis) {
      if (scatter[axis] > 0) slack -= square(row, axis) / scatter[axis];
    }
    // A row with an axis to itself is still no farther off than the others' mean is.
    const double most = basis.unit * std::sqrt(found[row]) * count / (count - 1);
    const double own = residual_of(found[row], scores.row(row), basis.unit);
    found[row] = slack > 1e-6 ? std::min(own / slack, most) : most;
  }
  return found;
}

}  // namespace truemap
