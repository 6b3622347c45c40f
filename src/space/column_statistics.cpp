#include "space/column_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace truemap {

double ColumnStatistics::widest_range() const {
  double widest = 0;
  for (std::size_t c = 0; c < most.size(); ++c) widest = std::max(widest, most[c] - least[c]);
  return widest;
}

double ColumnStatistics::magnitude() const {
  return std::max(std::ranges::max(most), -std::ranges::min(least));
}

double ColumnStatistics::unit() const {
  // The floor keeps a huge constant column finite beside columns that hardly vary.
  return unit_above(std::max(widest_range(), 1e-290 * magnitude()));
}

ColumnStatistics describe_columns(const DataView& view, Run& run) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::size_t cols = column_count(view);
  const auto rows = static_cast<double>(row_count(view));
  ColumnStatistics columns{std::vector(cols, 0.0), std::vector(cols, 0.0),
                           std::vector(cols, kInfinity), std::vector(cols, -kInfinity)};
  std::vector<double> unstored(cols, rows);
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, row, [&](std::size_t c, double value) {
      columns.mean[c] += value;
      columns.least[c] = std::min(columns.least[c], value);
      columns.most[c] = std::max(columns.most[c], value);
      unstored[c] -= 1;
    });
  });

  // Squares are summed as shares of the column's range, so that they cannot underflow.
  std::vector<double> gain(cols);
  for (std::size_t c = 0; c < cols; ++c) {
    if (unstored[c] > 0) {
      columns.least[c] = std::min(columns.least[c], 0.0);
      columns.most[c] = std::max(columns.most[c], 0.0);
    }
    columns.mean[c] = std::clamp(columns.mean[c] / rows, columns.least[c], columns.most[c]);
    gain[c] = 1 / unit_above(columns.most[c] - columns.least[c]);
    if (unstored[c] > 0)
      columns.deviation[c] = unstored[c] * std::pow(columns.mean[c] * gain[c], 2);
  }
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, row, [&](std::size_t c, double value) {
      const double offset = (value - columns.mean[c]) * gain[c];
      columns.deviation[c] += offset * offset;
    });
  });
  for (std::size_t c = 0; c < cols; ++c) {
    columns.deviation[c] = std::sqrt(columns.deviation[c] / rows) / gain[c];
  }
  return columns;
}

Values standardize(const DataView& view, const ColumnStatistics& columns, bool keep_zeros) {
  const auto rescale = [&](double value, std::size_t c) {
    return columns.deviation[c] > 0 ? value / columns.deviation[c] : value;
  };
  if (const auto* given = std::get_if<SparseView>(&view); given != nullptr && keep_zeros) {
    SparseMatrix sparse{{given->row_starts.begin(), given->row_starts.end()},
                        {given->columns.begin(), given->columns.end()},
                        {},
                        given->rows,
                        given->cols};
    sparse.values.reserve(given->values.size());
    for (std::size_t at = 0; at < given->values.size(); ++at) {
      sparse.values.push_back(
          rescale(given->values[at], static_cast<std::size_t>(given->columns[at])));
    }
    return Values::owning(std::move(sparse));
  }
  Matrix dense = to_dense(view);
  for (std::size_t row = 0; row < dense.rows; ++row) {
    for (std::size_t c = 0; c < dense.cols; ++c) {
      dense(row, c) = rescale(dense(row, c) - columns.mean[c], c);
    }
  }
  return Values::owning(std::move(dense));
}

}  // namespace truemap
