#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "core/samples.hpp"
#include "findings/clusters.hpp"

/// Data whose clusters are known, and maps of it with planted faults.
namespace truemap::testing_support {

/// Gaussians of SD 1, `apart` along the first axis. Row r belongs to number r % `groups`.
inline Matrix row_of_blobs(std::size_t rows, std::size_t cols, std::size_t groups, double apart,
                           std::uint64_t seed = 1) {
  Matrix points = gaussian(rows, cols, seed);
  for (std::size_t row = 0; row < rows; ++row) {
    points(row, 0) += apart * static_cast<double>(row % groups);
  }
  return points;
}

inline Matrix two_columns(const Matrix& points, std::size_t first = 0) {
  Matrix map(points.rows, 2);
  for (std::size_t row = 0; row < points.rows; ++row) {
    std::ranges::copy(points.row(row).subspan(first, 2), map.row(row).begin());
  }
  return map;
}

/// `map` with each row moved along the second axis by `shift(row)`.
template <class Shift>
Matrix lifted(Matrix map, Shift shift) {
  for (std::size_t row = 0; row < map.rows; ++row) map(row, 1) += shift(row);
  return map;
}

inline Clustering clusters_in(const Data& data, const Matrix& map, std::span<const int> labels = {},
                              const RunOptions& options = {}) {
  Run run(options);
  const auto nearest = data.space().searched(std::min(NeighborLinks::kEach, data.size() - 1), run);
  return find_clusters(NeighborLinks(data.space(), *nearest, run), map, labels, run);
}

inline std::size_t count_gaps(const Clustering& found, GapVerdict verdict) {
  return std::ranges::count(found.gaps, verdict,
                            [](const Gap& gap) { return gap.evidence.verdict; });
}

}  // namespace truemap::testing_support
