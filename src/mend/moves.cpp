#include "mend/moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/squared.hpp"
#include "base/statistics.hpp"
#include "space/values.hpp"
#include "truemap/error.hpp"
#include "truemap/mend.hpp"

namespace truemap {

double width_of(const Matrix& map) {
  if (map.rows == 0) return 0;
  std::vector<std::vector<double>> axes(map.cols, std::vector<double>(map.rows));
  double bulk = 0;
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    for (std::size_t row = 0; row < map.rows; ++row) axes[axis][row] = map(row, axis);
    bulk = std::max(bulk, quantile(axes[axis], 0.95) - quantile(axes[axis], 0.05));
  }
  constexpr double kStrayBeyond = 3;
  double width = 0;
  for (std::vector<double>& along : axes) {
    const double middle = quantile(along, 0.5);
    std::erase_if(
        along, [&](double at) { return bulk > 0 && std::abs(at - middle) > kStrayBeyond * bulk; });
    const auto [low, high] = std::ranges::minmax(along);
    width = std::max(width, high - low);
  }
  return width;
}

Moves moves_between(const Matrix& before, const Matrix& after) {
  require_well_formed(before.view());
  require_well_formed(after.view());
  if (before.rows != after.rows || before.cols != after.cols) {
    throw InputError(fmt::format("a map of {} by {} cannot have been mended into one of {} by {}",
                                 before.rows, before.cols, after.rows, after.cols));
  }
  const double width = width_of(before);
  Moves moves{std::vector<double>(before.rows)};
  for (Index row = 0; width > 0 && row < before.rows; ++row) {
    double square = 0;
    for (std::size_t axis = 0; axis < before.cols; ++axis) {
      square += squared((after(row, axis) - before(row, axis)) / width);
    }
    moves.shares[row] = std::sqrt(square);
    if (moves.shares[row] > kFarMove) moves.far_rows.push_back(row);
  }
  std::ranges::stable_sort(moves.far_rows, std::greater(),
                           [&](Index row) { return moves.shares[row]; });
  return moves;
}

}  // namespace truemap
