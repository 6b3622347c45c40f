#include "mend/moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "truemap/error.hpp"
#include "truemap/mend.hpp"

namespace truemap {

double width_of(const Matrix& map) {
  double width = 0;
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (std::size_t row = 0; row < map.rows; ++row) {
      low = std::min(low, map(row, axis));
      high = std::max(high, map(row, axis));
    }
    width = std::max(width, high - low);
  }
  return width;
}

Moves moves_between(const Matrix& before, const Matrix& after) {
  if (before.rows != after.rows || before.cols != after.cols) {
    throw InputError(fmt::format("a map of {} by {} cannot have been mended into one of {} by {}",
                                 before.rows, before.cols, after.rows, after.cols));
  }
  const double width = width_of(before);
  Moves moves{std::vector<double>(before.rows)};
  for (Index row = 0; width > 0 && row < before.rows; ++row) {
    double square = 0;
    for (std::size_t axis = 0; axis < before.cols; ++axis) {
      square += std::pow((after(row, axis) - before(row, axis)) / width, 2);
    }
    moves.shares[row] = std::sqrt(square);
    if (moves.shares[row] > kFarMove) moves.far_rows.push_back(row);
  }
  std::ranges::stable_sort(moves.far_rows, std::greater(),
                           [&](Index row) { return moves.shares[row]; });
  return moves;
}

}  // namespace truemap
