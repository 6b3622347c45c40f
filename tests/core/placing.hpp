#pragma once

#include <algorithm>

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

}  // namespace truemap::testing_support
