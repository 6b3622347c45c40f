#pragma once

#include <algorithm>

#include "core/reference.hpp"
#include "truemap/model.hpp"

namespace truemap::testing_support {

inline Model fit(const DataView& rows, const MapOptions& options = {},
                 const DataOptions& preparation = {}, const Origin& origin = {}) {
  const Data data(rows, preparation);
  return {data, options, make_map(data, options), origin};
}

inline Matrix placed(const Model& model, const DataView& rows) {
  return place(model, rows, {.score = false}).coordinates;
}

inline Matrix rows_of(const Matrix& matrix, std::size_t begin, std::size_t end) {
  Matrix part(end - begin, matrix.cols);
  std::copy_n(matrix.row(begin).begin(), part.values.size(), part.values.begin());
  return part;
}

inline Matrix stacked(Matrix top, const Matrix& bottom) {
  top.values.insert(top.values.end(), bottom.values.begin(), bottom.values.end());
  top.rows += bottom.rows;
  return top;
}

inline Matrix distances_to(const Matrix& fitted, const Matrix& rows,
                           Metric metric = Metric::Euclidean) {
  Matrix distances(rows.rows, fitted.rows);
  for (std::size_t i = 0; i < rows.rows; ++i) {
    for (std::size_t j = 0; j < fitted.rows; ++j) {
      distances(i, j) = reference::distance(rows.row(i), fitted.row(j), metric);
    }
  }
  return distances;
}

}  // namespace truemap::testing_support
