// Patches by spherical k-means in the diffusion map, with truncated random walks: our own method.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/random.hpp"
#include "patches/choice.hpp"

namespace truemap::patches {
namespace {

// A walk covers an area that grows as its steps do, so this many reach across a cluster.
constexpr double kStepsPerPoint = 0.3;

/// A point's value of the diffused indicator, and the point.
using Heat = std::pair<double, Index>;

/// Diffuses the indicator of a group, touching only the points near it.
class Diffuser {
 public:
  explicit Diffuser(const Walk& walk)
      : walk_(walk), mass_(walk.size()), next_(walk.size()), is_reached_(walk.size()) {}

  /// Hottest first. It takes more steps, within reason, until `wanted` points are reached.
  std::vector<Heat> spread(const Group& group, std::size_t steps, std::size_t wanted) {
    constexpr double kMostMovingPerWanted = 20;
    constexpr std::size_t kMostExtraSteps = 20;
    double total = 0;
    for (const Index point : group) {
      reach(point);
      total += mass_[point] = walk_.degrees[point];
    }
    // Less than this stays where it is, which bounds the work even where the walk mixes fast.
    const double least_moving = total / (kMostMovingPerWanted * static_cast<double>(wanted));
    const auto is_felt = [&](Index point) { return mass_[point] > 1e-3 * least_moving; };
    const auto too_few = [&] {
      return std::cmp_less(std::ranges::count_if(reached_, is_felt), wanted);
    };
    for (std::size_t done = 0; done < steps || (done < steps + kMostExtraSteps && too_few());
         ++done) {
      step(done < steps ? least_moving : 1e-3 * least_moving);
    }
    std::vector<Heat> heats;
    for (const Index point : reached_) {
      if (is_felt(point)) heats.emplace_back(mass_[point] / walk_.degrees[point], point);
      mass_[point] = 0;
      is_reached_[point] = 0;
    }
    reached_.clear();
    std::ranges::sort(heats, std::greater{});
    return heats;
  }

 private:
  void reach(Index point) {
    if (std::exchange(is_reached_[point], 1) == 0) reached_.push_back(point);
  }

  void step(double least_moving) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows within the loop.
    for (std::size_t i = 0, count = reached_.size(); i < count; ++i) {
      const Index point = reached_[i];
      const double mass = std::exchange(mass_[point], 0);
      if (mass < least_moving) {
        next_[point] += mass;
        continue;
      }
      const double value = mass / walk_.degrees[point];
      for (const Link& link : walk_.from(point)) next_[link.to] += value * link.weight;
      if (std::exchange(is_reached_[point], 2) == 2) continue;
      for (const Link& link : walk_.from(point)) {
        if (is_reached_[link.to] == 0) reach(link.to);
      }
    }
    std::swap(mass_, next_);
  }

  const Walk& walk_;
  std::vector<double> mass_;
  std::vector<double> next_;
  /// 1 once a point is in `reached_`, and 2 once its neighbours are too.
  std::vector<int> is_reached_;
  std::vector<Index> reached_;
};

/// k-means in the diffusion map, with all its coordinates and without computing any: a point's
/// inner product with a cluster's mean is the cluster's indicator, diffused to that point.
class Clustering {
 public:
  Clustering(const Walk& walk, const PatchShape& shape, Run& run)
      : walk_(walk),
        shape_(shape),
        run_(run),
        steps_(std::max<std::size_t>(2, std::lround(kStepsPerPoint * shape.core()))),
        diffusers_(run) {
    seed();
    for (int round = 0; round < kRounds; ++round) {
      run.report(static_cast<double>(round) / kRounds);
      reassign();
    }
  }

  std::vector<Group> grown() {
    const auto heats = spread_all();
    std::vector<Group> patches = clusters_;
    for (Index cluster = 0; cluster < patches.size(); ++cluster) {
      const std::size_t full = patches[cluster].size() + shape_.borrowed();
      for (const auto& [heat, point] : heats[cluster]) {
        if (patches[cluster].size() == full) break;
        if (cluster_of_[point] != cluster) patches[cluster].push_back(point);
      }
    }
    return patches;
  }

 private:
  // In a random order, each point that is still free takes the free ones that it reaches best.
  void seed() {
    constexpr Index kFree = ~Index{0};
    // Such discs overlap, and end up with about a third of their points.
    const auto disc = static_cast<std::size_t>(std::ceil(2.5 * shape_.core()));
    cluster_of_.assign(walk_.size(), kFree);
    for (const Index center : Random(run_.seed()).permutation(walk_.size())) {
      if (cluster_of_[center] != kFree) continue;
      run_.poll();
      const auto cluster = static_cast<Index>(clusters_.size());
      cluster_of_[center] = cluster;
      clusters_.push_back({center});
      const auto heats = diffusers_.get(0, walk_).spread({center}, steps_, disc);
      for (const auto& [heat, point] : std::span(heats).first(std::min(disc, heats.size()))) {
        if (cluster_of_[point] == kFree) cluster_of_[point] = cluster;
      }
    }
  }

  std::vector<std::vector<Heat>> spread_all() {
    std::vector<std::vector<Heat>> heats(clusters_.size());
    run_.parallel_for(clusters_.size(), [&](std::size_t cluster, std::size_t worker) {
      const Group& group = clusters_[cluster];
      heats[cluster] =
          diffusers_.get(worker, walk_).spread(group, steps_, group.size() + shape_.borrowed());
    });
    return heats;
  }

  // By the angle to the clusters' means, as points that are normalised would be.
  void reassign() {
    const auto heats = spread_all();
    std::vector<double> best(walk_.size());
    std::vector<Index> chosen = cluster_of_;
    for (Index cluster = 0; cluster < clusters_.size(); ++cluster) {
      double squared_length = 0;
      for (const auto& [heat, point] : heats[cluster]) {
        if (std::ranges::binary_search(clusters_[cluster], point)) {
          squared_length += heat * walk_.degrees[point];
        }
      }
      if (squared_length == 0) continue;
      for (const auto& [heat, point] : heats[cluster]) {
        const double closeness = heat * heat / squared_length;
        if (closeness <= best[point]) continue;
        best[point] = closeness;
        chosen[point] = cluster;
      }
    }
    for (Group& group : clusters_) group.clear();
    for (Index point = 0; point < walk_.size(); ++point) clusters_[chosen[point]].push_back(point);
    std::erase_if(clusters_, [](const Group& group) { return group.empty(); });
    for (Index cluster = 0; cluster < clusters_.size(); ++cluster) {
      for (const Index point : clusters_[cluster]) cluster_of_[point] = cluster;
    }
  }

  const Walk& walk_;
  PatchShape shape_;
  Run& run_;
  std::size_t steps_;
  PerWorker<Diffuser> diffusers_;
  std::vector<Group> clusters_;
  std::vector<Index> cluster_of_;
};

}  // namespace

Choice diffusion_patches(const Walk& walk, const PatchShape& shape, Run& run) {
  return {Clustering(walk, shape, run).grown()};
}

}  // namespace truemap::patches
