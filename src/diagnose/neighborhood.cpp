#include "diagnose/calibration.hpp"
#include "space/space.hpp"
#include "truemap/inspect.hpp"

namespace truemap {

Neighborhood neighborhood(const Data& data, const Matrix& map, std::size_t point, int k) {
  const auto count = static_cast<std::size_t>(choose_k({.k = k}, data.size()));
  Neighborhood found;
  for (std::size_t other = 0; other < data.size(); ++other) {
    found.distances.push_back(data.distance(point, other));
  }
  Run run({.threads = 1});
  const auto row = static_cast<Index>(point);
  for_each_point({data.space().distances(), *map_distances(map, data.size(), run)}, {&row, 1},
                 "Checking", run, [&](std::size_t, PointDistances& from_point, std::size_t) {
                   from_point.compare_neighbors(count);
                   found.true_neighbors = from_point.true_neighbors;
                   found.map_neighbors = from_point.map_neighbors;
                 });
  return found;
}

Matrix neighbor_rows(const Data& data, int k, const RunOptions& run) {
  Matrix rows(data.size(), static_cast<std::size_t>(choose_k({.k = k}, data.size())));
  Run work(run);
  const auto lists = data.space().nearby(rows.cols, work);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    for (std::size_t place = 0; place < rows.cols; ++place) {
      const Neighbor& neighbor = lists->of(row)[place];
      rows(row, place) = neighbor.known() ? neighbor.row : -1.0;
    }
  }
  return rows;
}

}  // namespace truemap
