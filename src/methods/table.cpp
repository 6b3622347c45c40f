#include "methods/table.hpp"

#include <algorithm>
#include <vector>

#include "base/machine.hpp"
#include "base/names.hpp"
#include "latent/methods.hpp"
#include "manifold/methods.hpp"
#include "mend/rank_map.hpp"
#include "multiscale/multiscale.hpp"
#include "options/option.hpp"
#include "patches/patch_mds.hpp"
#include "spectral/kernel_pca.hpp"
#include "spectral/linear.hpp"
#include "stress/nonmetric_mds.hpp"
#include "stress/stress.hpp"

namespace truemap {
namespace {

template <Recipe kRecipe>
Method stress_method(std::string_view name, std::string_view summary) {
  const auto make = [](const Space& space, const MapOptions& options, Run& run) {
    Recipe recipe = kRecipe;
    recipe.weight = options.weight.value_or(recipe.weight);
    return minimize_stress(space, recipe, options, run);
  };
  return {{name, summary}, make, kRecipe.weight, Placing::Stress, kRecipe.terms};
}

std::vector<Method> with_options(std::vector<Method> all) {
  for (const auto& option : options_of<MapOptions>()) {
    for (const std::string_view name : option.methods) {
      find_named(all, "method", name).options.push_back(option.name);
    }
  }
  return all;
}

const std::vector<Method>& table() {
  static const std::vector<Method> all = with_options({
      stress_method<Recipe{Weight::Step, Terms::Blend}>(
          "local-mds", "Keeps short distances, with a dial between false neighbours and tears"),
      stress_method<Recipe{Weight::Sigmoid, Terms::Either}>(
          "dd-hds", "Works against false neighbours and tears alike, with no dial"),
      stress_method<Recipe{Weight::Inverse, Terms::Data}>(
          "sammon", "Avoids tears and keeps long distances, at the cost of false neighbours"),
      stress_method<Recipe{Weight::Step, Terms::Map}>(
          "cca", "Curvilinear component analysis: avoids false neighbours, at the cost of tears"),
      {{"multiscale", "Keeps the nearest neighbours as t-SNE does, and the overall layout too"},
       map_by_multiscale,
       {},
       Placing::Multiscale},
      {{"rank", "Keeps each point's nearest neighbours, as UMAP and t-SNE aim to"}, map_by_ranks},
      {{"pca", "The flat projection that keeps the most variance"},
       map_by_pca,
       {},
       Placing::Projection},
      {{"classical-mds", "PCA from distances alone, for any metric"},
       map_by_classical_mds,
       {},
       Placing::Gower},
      {{"patch-mds", "Unrolls a curved sheet with its true lengths, even under noise"},
       map_by_patches},
      {{"isomap", "Unrolls a sheet by keeping the shortest paths along it"}, map_by_isomap},
      {{"ltsa", "Unrolls a sheet by aligning its tangent planes; loses lengths"}, map_by_ltsa},
      {{"diffusion-map", "Puts points close together if a random walk mixes them quickly"},
       map_by_diffusion},
      {{"mvu", "Maximum variance unfolding: pulls a sheet flat, stretching no link"}, map_by_mvu},
      {{"lle", "Locally linear embedding: keeps how neighbours rebuild each point"}, map_by_lle},
      {{"hessian-lle", "Unrolls a clean sheet along the axes that bend least"}, map_by_hessian_lle},
      {{"laplacian-eigenmap", "Keeps linked points close, and so shows clusters"},
       map_by_laplacian_eigenmap},
      {{"nonmetric-mds", "Kruskal's scaling: keeps only the order of the distances"},
       map_by_nonmetric_mds},
      {{"kernel-pca", "PCA under a Gaussian kernel, which damps long distances"},
       map_by_kernel_pca,
       {},
       Placing::Kernel},
      {{"som", "Self-organising map: spreads the points over a grid of prototypes"}, map_by_som},
      {{"gtm", "Generative topographic mapping: fits a smooth sheet with noise"}, map_by_gtm},
      {{"gplvm", "Finds the map from which a Gaussian process best predicts the data"},
       map_by_gplvm},
  });
  return all;
}

}  // namespace

const Method& find_method(std::string_view name) { return find_named(table(), "method", name); }

std::span<const MethodInfo> methods() {
  static const std::vector<MethodInfo> infos(table().begin(), table().end());
  return infos;
}

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  for (const Method& method : table()) names.emplace_back(method.name);
  return names;
}

bool MethodInfo::offers(std::string_view option) const {
  return std::ranges::find(options, option) != options.end();
}

MapResult make_map(const Data& data, const MapOptions& options, const RunOptions& run) {
  validate(options);
  // The map, its start, and the engine's positions and velocities.
  constexpr double kBytesPerCoordinate = 32;
  require_memory(
      static_cast<double>(data.size()) * options.dimensions * kBytesPerCoordinate,
      fmt::format("a map of {} points in {} dimensions", data.size(), options.dimensions));
  Run work(run);
  return find_method(options.method).make(data.space(), options, work);
}

}  // namespace truemap
