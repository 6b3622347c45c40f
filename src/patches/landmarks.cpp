#include "patches/landmarks.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "manifold/isomap.hpp"
#include "space/subset.hpp"

namespace truemap::patches {
namespace {

/// For each landmark, the patches that it was chosen for, and those of its nearest member.
std::vector<std::vector<Index>> find_holders(const PatchLayout& layout) {
  std::vector<std::vector<Index>> holders(layout.nearest_members.size());
  for (Index p = 0; p < layout.patches.size(); ++p) {
    for (const Index member : layout.patches[p].members) holders[member].push_back(p);
  }
  for (Index landmark = 0; landmark < holders.size(); ++landmark) {
    if (holders[landmark].empty()) holders[landmark] = holders[layout.nearest_members[landmark]];
  }
  for (Index p = 0; p < layout.patches.size(); ++p) {
    for (const Index stray : layout.patches[p].strays) {
      if (std::ranges::count(holders[stray], p) == 0) holders[stray].push_back(p);
    }
  }
  return holders;
}

class PatchPlacer {
 public:
  PatchPlacer(const Distances& all, const PatchLayout& layout,
              const std::vector<std::vector<Index>>& members)
      : all_(all), layout_(layout), members_(members), own_(layout.map.cols) {}

  /// Returns the best patch. It leaves `out` alone if too few distances are known.
  Index place(Index point, std::span<const Index> holders, std::span<double> out) {
    // A patch's plane is known less well towards its rim.
    constexpr double kCostOfRim = 0.1;
    if (places_.rows < holders.size()) places_ = Matrix(holders.size(), out.size());
    weights_.assign(holders.size(), 0);
    std::size_t best_patch = 0;
    double least_cost = kUnknown;
    for (std::size_t i = 0; i < holders.size(); ++i) {
      const PlacedPatch& patch = layout_.patches[holders[i]];
      distances_.resize(patch.members.size());
      all_.list(point, members_[holders[i]], distances_.data());
      const double height = patch.project_filling_in(distances_, own_);
      if (height >= kUnknown) continue;
      patch.motion.apply(own_, places_.row(i));
      weights_[i] = patch.trust * std::pow(patch.centrality(own_), 3);
      const double cost =
          height + patch.thickness + kCostOfRim * squared_gap(places_.row(i), patch.motion.shift());
      if (cost < least_cost) std::tie(least_cost, best_patch) = std::pair(cost, i);
    }
    if (least_cost < kUnknown)
      blend(layout_.patches[holders[best_patch]], places_.row(best_patch), out);
    return holders[best_patch];
  }

 private:
  void blend(const PlacedPatch& best_patch, std::span<const double> in_best_patch,
             std::span<double> out) {
    std::ranges::copy(in_best_patch, out.begin());
    double total = 0;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const double weight =
          weights_[i] * best_patch.agreement(squared_gap(places_.row(i), in_best_patch));
      if (weight == 0) continue;
      total += weight;
      for (std::size_t axis = 0; axis < out.size(); ++axis) {
        out[axis] += weight / total * (places_(i, axis) - out[axis]);
      }
    }
  }

  const Distances& all_;
  const PatchLayout& layout_;
  const std::vector<std::vector<Index>>& members_;
  std::vector<double> own_;
  std::vector<float> distances_;
  Matrix places_;
  std::vector<double> weights_;
};

}  // namespace

Landmarks::Landmarks(const Distances& all, const NeighborGraph& graph, const Walk& full_walk,
                     std::size_t count, Run& run)
    : points(Random(run.seed(), 1).permutation(all.size())) {
  points.resize(count);
  std::ranges::sort(points);
  cells = cells_around(graph, points, run);
  distances = std::make_unique<Subset>(all, points);
  walk = walk_between(full_walk, cells, run);
}

Matrix Landmarks::sketch(std::size_t dimensions, Run& run) const {
  constexpr std::size_t kSourcesPerAxis = 10;
  NeighborGraph graph{.starts = {0}};
  for (Index point = 0; point < size(); ++point) {
    run.poll();
    for (const Link& link : walk.from(point)) {
      if (link.to == point) continue;
      graph.targets.push_back(link.to);
      graph.lengths.push_back(distances->exact(point, link.to));
    }
    graph.starts.push_back(graph.targets.size());
  }
  if (std::ranges::max(graph.lengths) >= kUnknown) return {};
  return isomap(graph, dimensions, kSourcesPerAxis * (dimensions + 1), run);
}

Placement place_all(const Distances& all, const Landmarks& landmarks, const PatchLayout& layout,
                    Run& run) {
  const auto holders = find_holders(layout);
  std::vector<std::vector<Index>> members;
  for (const PlacedPatch& patch : layout.patches) {
    for (Index& member : members.emplace_back(patch.members)) member = landmarks.points[member];
  }
  Placement placed{Matrix(all.size(), layout.map.cols), std::vector<Index>(all.size())};
  PerWorker<PatchPlacer> placers(run);
  run.parallel_stage("Placing points", landmarks.size(), [&](std::size_t cell, std::size_t worker) {
    PatchPlacer& placer = placers.get(worker, all, layout, members);
    for (const Index point : landmarks.cells[cell]) {
      std::ranges::copy(layout.map.row(layout.nearest_members[cell]),
                        placed.map.row(point).begin());
      placed.best_patches[point] = placer.place(point, holders[cell], placed.map.row(point));
    }
  });
  return placed;
}

}  // namespace truemap::patches
