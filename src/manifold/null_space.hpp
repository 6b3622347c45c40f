#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "manifold/manifold.hpp"
#include "spectral/sparse_symmetric.hpp"

/// For the methods whose map is the cheapest under a sum of quadratic costs, one for each patch.
namespace truemap {

/// `cost(patch, a, b)` is that patch's entry for its members number a and b.
template <class Cost>
SparseSymmetric sum_over_patches(std::size_t size, std::span<const std::vector<Index>> patches,
                                 Cost cost, Run& run) {
  std::vector<std::vector<std::pair<Index, Index>>> memberships(size);
  for (Index p = 0; p < patches.size(); ++p) {
    if (p % 1024 == 0) run.poll();
    for (Index a = 0; a < patches[p].size(); ++a) memberships[patches[p][a]].emplace_back(p, a);
  }
  const auto fill = [&](Index point, RowSums& sums) {
    for (const auto& [p, a] : memberships[point]) {
      for (Index b = 0; b < patches[p].size(); ++b) sums.add(patches[p][b], cost(p, a, b));
    }
  };
  return assemble(size, fill, run);
}

/// Each column of `errors[p]` has the coefficients of one error, with a row for each member of the
/// patch p. The cost is the sum of all their squares.
SparseSymmetric sum_of_squared_errors(std::size_t size, std::span<const std::vector<Index>> patches,
                                      std::span<const Matrix> errors, Run& run);

/// The `axes` cheapest uncorrelated axes of equal spread under `costs`, to which a constant is
/// free. One scale gives the links their length on the whole. Notes a map that means little.
MapResult map_by_null_space(const Manifold& manifold, const SparseSymmetric& costs,
                            std::size_t axes, int dimensions, std::string summary, Run& run);

}  // namespace truemap
