#include "manifold/random_walk.hpp"

#include <cmath>
#include <numeric>
#include <vector>

#include "spectral/smallest_eigenpairs.hpp"

namespace truemap {

Eigenpairs walk_modes(const NeighborGraph& graph, std::span<const double> weights,
                      std::span<const double> stays, std::size_t count, Run& run) {
  std::vector<double> roots(graph.size());
  double total = 0;
  for (std::size_t point = 0; point < graph.size(); ++point) {
    const auto own = weights.subspan(graph.starts[point], graph.neighbors(point).size());
    const double degree = std::accumulate(own.begin(), own.end(), stays[point]);
    roots[point] = std::sqrt(degree);
    total += degree;
  }
  // The normalised Laplacian, which is symmetric and has 1 less the walk's eigenvalues.
  const auto fill = [&](Index point, RowSums& sums) {
    for (std::size_t at = graph.starts[point]; at < graph.starts[point + 1]; ++at) {
      const Index other = graph.targets[at];
      sums.add(other, -weights[at] / (roots[point] * roots[other]));
      sums.add(point, weights[at] / (roots[point] * roots[point]));
    }
  };
  run.begin("Finding axes");
  Eigenpairs modes = laplacian_eigenpairs(assemble(graph.size(), fill, run), count, roots, run);
  for (double& value : modes.values) value = 1 - value;
  for (std::size_t point = 0; point < graph.size(); ++point) {
    for (double& value : modes.vectors.row(point)) value *= std::sqrt(total) / roots[point];
  }
  return modes;
}

}  // namespace truemap
