#include "spectral/small_tables.hpp"

#include <algorithm>
#include <numeric>

#include "base/vectors.hpp"
#include "space/distances.hpp"
#include "spectral/small_cholesky.hpp"

namespace truemap {

Matrix with_paths(Matrix table) {
  Matrix paths = table;
  for (std::size_t via = 0; via < paths.rows; ++via) {
    for (std::size_t a = 0; a < paths.rows; ++a) {
      for (std::size_t b = 0; b < paths.rows; ++b) {
        paths(a, b) = std::min(paths(a, b), paths(a, via) + paths(via, b));
      }
    }
  }
  double longest = 0;
  for (const double path : paths.values) longest = std::max(longest, path < kUnknown ? path : 0);
  for (std::size_t i = 0; i < table.values.size(); ++i) {
    if (table.values[i] >= kUnknown) table.values[i] = std::min(paths.values[i], longest);
  }
  return table;
}

std::vector<double> double_center(Matrix& squares) {
  std::vector<double> means(squares.rows);
  for (std::size_t a = 0; a < squares.rows; ++a) means[a] = mean(squares.row(a));
  const double overall = mean(means);
  for (std::size_t a = 0; a < squares.rows; ++a) {
    for (std::size_t b = 0; b < squares.rows; ++b) {
      squares(a, b) = (means[a] + means[b] - squares(a, b) - overall) / 2;
    }
  }
  return means;
}

std::vector<double> rebuilding_weights(const Matrix& products, double ridge) {
  constexpr int kMostTries = 30;
  std::vector<double> weights(products.rows, 1);
  // Distances that are not Euclidean need more of a ridge, and then some margin.
  for (int tries = 0; tries < kMostTries; ++tries, ridge *= 4) {
    if (!cholesky(products, ridge / 2)) continue;
    if (const auto factor = cholesky(products, ridge)) solve_factored(*factor, weights);
    break;
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

}  // namespace truemap
