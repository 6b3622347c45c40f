#include "manifold/tangents.hpp"

#include <algorithm>
#include <utility>

#include "base/machine.hpp"
#include "spectral/axes.hpp"
#include "spectral/eigenpairs.hpp"
#include "spectral/small_tables.hpp"

namespace truemap {

Matrix distances_within(const Distances& distances, std::span<const Index> patch) {
  const std::size_t size = patch.size();
  Matrix within(size, size);
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      within(a, b) = within(b, a) = distances.exact(patch[a], patch[b]);
    }
  }
  return distances.has_missing() ? with_paths(std::move(within)) : within;
}

std::vector<std::vector<Index>> neighborhoods(const NeighborGraph& graph) {
  std::vector<std::vector<Index>> patches(graph.size());
  for (Index point = 0; point < graph.size(); ++point) {
    const auto nearest = graph.nearest(point);
    patches[point].push_back(point);
    patches[point].insert(patches[point].end(), nearest.begin(), nearest.end());
  }
  for (const Edge& bridge : graph.bridges) {
    std::vector<Index> both = patches[bridge.from];
    for (const Index point : patches[bridge.to]) {
      if (std::ranges::count(both, point) == 0) both.push_back(point);
    }
    patches.push_back(std::move(both));
  }
  return patches;
}

void require_small_patches(std::string_view method, int neighbors, std::size_t rows) {
  require_at_most(method, 200, "neighbors", std::min(static_cast<std::size_t>(neighbors), rows - 1),
                  "each point costs their cube");
}

std::vector<Matrix> fit_each_patch(std::string_view stage,
                                   std::span<const std::vector<Index>> patches,
                                   const std::function<Matrix(std::size_t)>& fit, Run& run) {
  std::vector<Matrix> fits(patches.size());
  const Chunks chunks{patches.size(), 4096 / (patches[0].size() * patches[0].size()) + 1};
  run.parallel_stage(stage, chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t p = chunks.begin(chunk); p < chunks.end(chunk); ++p) fits[p] = fit(p);
  });
  return fits;
}

std::vector<Matrix> tangent_bases(const Distances& distances,
                                  std::span<const std::vector<Index>> patches, std::size_t axes,
                                  Run& run) {
  const auto fit = [&](std::size_t p) {
    Matrix products = distances_within(distances, patches[p]);
    for (double& value : products.values) value *= value;
    double_center(products);
    const Eigenpairs pairs = all_eigenpairs(products);
    Matrix basis = first_columns(
        pairs.vectors, std::min(axes, count_real_axes(pairs.values, 16 * kFloatRounding)));
    // Rounding mixes the constant into a faint axis.
    center(basis);
    return basis;
  };
  return fit_each_patch("Fitting tangents", patches, fit, run);
}

}  // namespace truemap
