#include "space/bulk.hpp"

#include <algorithm>

#include "base/statistics.hpp"

namespace truemap {
namespace {

Values sparse_rows_at(const DataView& view, std::span<const Index> rows, Run& run) {
  SparseMatrix chosen{.rows = rows.size(), .cols = column_count(view)};
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, rows[row], [&](std::size_t column, double value) {
      chosen.columns.push_back(static_cast<std::int32_t>(column));
      chosen.values.push_back(value);
    });
    chosen.row_starts.push_back(std::ssize(chosen.values));
  });
  return Values::owning(std::move(chosen));
}

Values dense_rows_at(const DataView& view, std::span<const Index> rows, bool columns_too,
                     Run& run) {
  Matrix chosen(rows.size(), column_count(view));
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, rows[row],
                  [&](std::size_t column, double value) { chosen(row, column) = value; });
    for (std::size_t column = 0; columns_too && column < chosen.cols; ++column) {
      chosen(row, column) = chosen(row, rows[column]);
    }
  });
  return Values::owning(std::move(chosen));
}

}  // namespace

std::unique_ptr<Space> bulk_if_drowned(const Space& space, Run& run) {
  // The farthest point sets the unit, and the fourth power of a distance must fit in a float.
  constexpr double kDrowning = 1e6;
  const FarPoints& far = space.far_points();
  if (far.factor < kDrowning || space.is_geodesic()) return nullptr;
  std::vector<Index> rows = index_range(0, space.distances().size());
  for (const Index row : far.rows) rows[row] = far.center;
  const bool is_matrix = space.metric() == Metric::Precomputed;
  Values values = is_sparse(space.values()) ? sparse_rows_at(space.values(), rows, run)
                                            : dense_rows_at(space.values(), rows, is_matrix, run);
  ColumnStatistics columns = is_matrix ? ColumnStatistics{} : describe_columns(values.view, run);
  return std::make_unique<Space>(std::move(values), std::move(columns),
                                 DataOptions{.metric = space.metric()}, std::vector<std::string>{},
                                 run);
}

}  // namespace truemap
