#pragma once

#include <algorithm>
#include <cmath>

#include "core/reference.hpp"
#include "core/samples.hpp"
#include "truemap/model.hpp"

namespace truemap::testing_support {

inline Model fit(const DataView& rows, const MapOptions& options = {},
                 const DataOptions& preparation = {}, const Origin& origin = {}) {
  Data data(rows, preparation);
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

/// Calls `body` with some rows to fit, some new ones, and a metric.
template <class Body>
void on_counts_by_every_metric(Body body) {
  const auto thinned = [](double value) { return value > 1 ? std::round(value * 50) : 0; };
  // Few enough cells are set for the wide rows to be stored sparse.
  for (const std::size_t columns : {60, 200}) {
    const Matrix fitted = changed(gaussian(40, columns), thinned);
    const Matrix rows = changed(gaussian(8, columns, 2), thinned);
    for (const Metric metric :
         {Metric::Euclidean, Metric::Manhattan, Metric::Cosine, Metric::Correlation,
          Metric::Jaccard, Metric::Hamming, Metric::BrayCurtis}) {
      SCOPED_TRACE(name_of(metric));
      body(fitted, rows, metric);
    }
  }
}

}  // namespace truemap::testing_support
