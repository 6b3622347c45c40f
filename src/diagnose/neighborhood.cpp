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
  for_each_outlook({data.space().distances(), *map_distances(map, data.size(), run)}, {&row, 1},
                   "Checking", run, [&](std::size_t, Outlook& outlook, std::size_t) {
                     outlook.compare_neighbors(count);
                     found.true_neighbors = outlook.true_neighbors;
                     found.map_neighbors = outlook.map_neighbors;
                   });
  return found;
}

}  // namespace truemap
