#include "spectral/offset_columns.hpp"

#include <cmath>
#include <utility>

namespace truemap {

OffsetsRemoved::OffsetsRemoved(const DataView& view, std::vector<double> means, double unit,
                               ColumnList used)
    : rows{view}, mean(std::move(means)) {
  // Up to here, a scatter loses at most 8 of its bits.
  constexpr double kFarOffset = 16;
  std::vector<std::pair<std::size_t, double>> offsets;
  for (std::size_t slot = 0; is_sparse(view) && slot < mean.size(); ++slot) {
    if (std::abs(mean[slot]) <= kFarOffset * unit) continue;
    offsets.emplace_back(column_at(used, slot), std::exchange(mean[slot], 0));
  }
  if (offsets.empty()) return;

  SparseMatrix moved{.rows = row_count(view), .cols = column_count(view)};
  const auto add = [&](std::size_t column, double value) {
    moved.columns.push_back(static_cast<std::int32_t>(column));
    moved.values.push_back(value);
  };
  for (std::size_t row = 0; row < moved.rows; ++row) {
    auto next = offsets.begin();
    const auto fill_before = [&](std::size_t end) {
      for (; next != offsets.end() && next->first < end; ++next) add(next->first, -next->second);
    };
    for_each_cell(view, row, [&](std::size_t column, double value) {
      fill_before(column);
      add(column,
          next != offsets.end() && next->first == column ? value - (next++)->second : value);
    });
    fill_before(moved.cols);
    moved.row_starts.push_back(std::ssize(moved.values));
  }
  rows = Values::owning(std::move(moved));
}

}  // namespace truemap
