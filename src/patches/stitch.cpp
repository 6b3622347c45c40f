#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "base/statistics.hpp"
#include "patches/quilt.hpp"

namespace truemap::patches {
namespace {

// How far a point may lie from where a patch puts it, as a share of the patch's radius.
constexpr double kTolerance = 0.3;

std::vector<PlacedPatch> flatten_all(const Distances& distances, const Choice& choice,
                                     std::size_t dimensions, Run& run) {
  std::vector<PlacedPatch> patches(choice.patches.size(), {{}, Motion(dimensions)});
  run.parallel_for(patches.size(), [&](std::size_t i, std::size_t) {
    const std::vector<Index>& points = choice.patches[i];
    static_cast<FlatPatch&>(patches[i]) =
        patches.size() > 1 ? flatten_without_strays(distances, points, dimensions)
                           : flatten(distances, points, dimensions);
  });
  const auto size_of = [](const PlacedPatch& patch) { return patch.members.size(); };
  // A far point that the walk never leaves makes no patch, and is placed by its host's.
  const std::size_t least =
      std::min(dimensions + 2, size_of(*std::ranges::max_element(patches, {}, size_of)));
  std::erase_if(patches, [&](const PlacedPatch& patch) { return size_of(patch) < least; });
  return patches;
}

void judge_flatness(Quilt& quilt) {
  constexpr double kHarmlessBulge = 1e-3;
  std::vector<double> bulges(quilt.patches.size());
  std::ranges::transform(quilt.patches, bulges.begin(), &PlacedPatch::bulge);
  quilt.bulge = median(bulges, 0);
  const double typical = quilt.bulge + kHarmlessBulge;
  for (PlacedPatch& patch : quilt.patches) patch.trust = typical / (typical + patch.bulge);
}

std::vector<Index> find_hosts(const Walk& walk, const std::vector<PlacedPatch>& patches) {
  constexpr Index kNone = ~Index{0};
  std::vector<Index> hosts(walk.size(), kNone);
  for (const PlacedPatch& patch : patches) {
    for (const Index member : patch.members) hosts[member] = member;
  }
  // A link's weight, the point that it leads to, and the host that it leads from.
  std::priority_queue<std::tuple<float, Index, Index>> offers;
  const auto offer = [&](Index point) {
    for (const Link& link : walk.from(point)) {
      if (hosts[link.to] == kNone) offers.emplace(link.weight, link.to, hosts[point]);
    }
  };
  for (Index point = 0; point < walk.size(); ++point) {
    if (hosts[point] != kNone) offer(point);
  }
  while (!offers.empty()) {
    const auto [weight, point, host] = offers.top();
    offers.pop();
    if (hosts[point] != kNone) continue;
    hosts[point] = host;
    offer(point);
  }
  return hosts;
}

class Stitcher {
 public:
  Stitcher(const Distances& distances, const Walk& walk, Quilt& quilt)
      : distances_(distances),
        walk_(walk),
        quilt_(quilt),
        holders_(walk.size()),
        votes_(walk.size()),
        anchors_(quilt.patches.size()),
        is_sewn_(quilt.patches.size()) {
    for (Index patch = 0; patch < quilt.patches.size(); ++patch) {
      for (const Index member : quilt.patches[patch].members) holders_[member].push_back(patch);
    }
  }

  void sew_all(Run& run) {
    auto& patches = quilt_.patches;
    const auto first = std::ranges::max_element(patches, {}, &PlacedPatch::trust);
    queue_.emplace(0, first - patches.begin());
    for (std::size_t left = patches.size(); left > 0;) {
      run.poll();
      if (queue_.empty()) join();
      const Index next = queue_.top().second;
      queue_.pop();
      if (is_sewn_[next]) continue;
      is_sewn_[next] = true;
      sew(patches[next]);
      --left;
    }
  }

 private:
  /// 1 for each of the largest group of placed members that agree with one of them, and else 0.
  std::vector<double> majority(const PlacedPatch& patch) const {
    constexpr std::size_t kMostTried = 16;
    std::vector<Index> placed = index_range(0, patch.members.size());
    std::erase_if(placed, [&](Index i) { return votes_[patch.members[i]] == 0; });
    std::vector<Index> largest;
    for (std::size_t at = 0; at < placed.size(); at += placed.size() / kMostTried + 1) {
      std::vector<Index> group = placed;
      std::erase_if(group, [&, a = placed[at]](Index b) {
        const double own = squared_gap(patch.coordinates.row(a), patch.coordinates.row(b));
        const double in_map =
            squared_gap(quilt_.map.row(patch.members[a]), quilt_.map.row(patch.members[b]));
        return std::abs(std::sqrt(own) - std::sqrt(in_map)) > kTolerance * std::sqrt(patch.spread);
      });
      if (group.size() > largest.size()) largest = std::move(group);
    }
    std::vector<double> weights(patch.members.size());
    for (const Index i : largest) weights[i] = 1;
    return weights;
  }

  void sew(PlacedPatch& patch) {
    constexpr int kFits = 3;
    Matrix& map = quilt_.map;
    Matrix places(patch.members.size(), map.cols);
    std::vector<double> weights = majority(patch);
    for (int fit = 0; fit < kFits; ++fit) {
      patch.motion.fit(patch, map, weights);
      for (std::size_t i = 0; i < weights.size(); ++i) {
        const Index point = patch.members[i];
        patch.motion.apply(patch.coordinates.row(i), places.row(i));
        const double gap = squared_gap(places.row(i), map.row(point));
        weights[i] = votes_[point] > 0 ? patch.agreement(gap) : 0;
      }
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const Index point = patch.members[i];
      if (votes_[point] == 0) announce(point);
      // A point goes over to this patch once more have been against its place than for it.
      if (votes_[point] > 0 && weights[i] == 0) {
        --votes_[point];
        if (votes_[point] > 0) continue;
      }
      ++votes_[point];
      for (std::size_t axis = 0; axis < map.cols; ++axis) {
        map(point, axis) += (places(i, axis) - map(point, axis)) / votes_[point];
      }
    }
  }

  /// Tells the patches that hold `point` that it has been placed.
  void announce(Index point) {
    for (const Index holder : holders_[point]) {
      const PlacedPatch& patch = quilt_.patches[holder];
      const std::size_t size = patch.members.size();
      if (is_sewn_[holder] || ++anchors_[holder] < std::min(size, quilt_.map.cols + 1)) continue;
      const double share = static_cast<double>(anchors_[holder]) / static_cast<double>(size);
      queue_.emplace(share * patch.trust * patch.trust, holder);
    }
  }

  /// Where no patch overlaps enough, it sews on the union of the two that are linked most strongly.
  void join() {
    const auto holder_of = [&](Index point, bool sewn) -> const Index* {
      for (const Index& holder : holders_[quilt_.hosts[point]]) {
        if (is_sewn_[holder] == sewn) return &holder;
      }
      return nullptr;
    };
    std::tuple<float, Index, Index> best{-1, 0, 0};
    for (Index point = 0; point < walk_.size(); ++point) {
      const Index* loose = holder_of(point, false);
      if (loose == nullptr) continue;
      for (const Link& link : walk_.from(point)) {
        if (const Index* sewn = holder_of(link.to, true)) {
          best = std::max(best, {link.weight, *loose, *sewn});
        }
      }
    }
    const auto [weight, loose, sewn] = best;
    std::vector<Index> points = quilt_.patches[sewn].members;
    for (const Index member : quilt_.patches[loose].members) {
      if (votes_[member] == 0) points.push_back(member);
    }
    const double trust = quilt_.patches[loose].trust;
    const std::size_t dimensions = quilt_.map.cols;
    quilt_.patches.push_back({flatten(distances_, points, dimensions), Motion(dimensions), trust});
    ++quilt_.joints;
    sew(quilt_.patches.back());
    queue_.emplace(0, loose);
  }

  const Distances& distances_;
  const Walk& walk_;
  Quilt& quilt_;
  std::vector<std::vector<Index>> holders_;
  /// How many patches stand behind each point's place, less those against. 0 until it has one.
  std::vector<int> votes_;
  /// For each patch, how many members have a place.
  std::vector<std::size_t> anchors_;
  std::vector<bool> is_sewn_;
  std::priority_queue<std::pair<double, Index>> queue_;
};

}  // namespace

double PlacedPatch::agreement(double squared_gap) const {
  constexpr double kMostTolerances = 3;
  const double miss = squared_gap > 0 ? squared_gap / (kTolerance * kTolerance * spread) : 0;
  return miss < kMostTolerances * kMostTolerances ? 1 / ((1 + miss) * (1 + miss)) : 0;
}

double PlacedPatch::centrality(std::span<const double> place) const {
  const double squares = dot(place, place);
  return squares > 0 ? spread / (spread + squares) : 1;
}

Quilt stitch(const Distances& distances, const Walk& walk, const Choice& choice,
             std::size_t dimensions, Run& run) {
  Quilt quilt{flatten_all(distances, choice, dimensions, run), Matrix(walk.size(), dimensions)};
  judge_flatness(quilt);
  quilt.hosts = find_hosts(walk, quilt.patches);
  Stitcher(distances, walk, quilt).sew_all(run);
  return quilt;
}

}  // namespace truemap::patches
