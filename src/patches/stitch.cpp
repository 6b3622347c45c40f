// Greedy patch stitching, in which a RANSAC-like consensus starts each robust Procrustes fit.

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "base/statistics.hpp"
#include "patches/layout.hpp"

namespace truemap::patches {
namespace {

// How far a point may lie from where a patch puts it, as a share of the patch's radius.
constexpr double kTolerance = 0.3;

std::vector<PlacedPatch> flatten_all(const Distances& distances, const Choice& choice,
                                     std::size_t dimensions, Run& run) {
  std::vector<PlacedPatch> patches(choice.patches.size(), {{}, RigidMotion(dimensions)});
  run.parallel_for(patches.size(), [&](std::size_t i, std::size_t) {
    const std::vector<Index>& points = choice.patches[i];
    static_cast<FlatPatch&>(patches[i]) =
        patches.size() > 1 ? flatten_without_strays(distances, points, dimensions)
                           : flatten(distances, points, dimensions);
  });
  const auto size_of = [](const PlacedPatch& patch) { return patch.members.size(); };
  // A far point that the walk never leaves makes no patch, and is placed by its nearest member's.
  const std::size_t least =
      std::min(dimensions + 2, size_of(*std::ranges::max_element(patches, {}, size_of)));
  std::erase_if(patches, [&](const PlacedPatch& patch) { return size_of(patch) < least; });
  return patches;
}

void judge_flatness(PatchLayout& layout) {
  constexpr double kHarmlessBulge = 1e-3;
  std::vector<double> bulges(layout.patches.size());
  std::ranges::transform(layout.patches, bulges.begin(), &PlacedPatch::bulge);
  layout.bulge = median(bulges, 0);
  const double typical = layout.bulge + kHarmlessBulge;
  for (PlacedPatch& patch : layout.patches) patch.trust = typical / (typical + patch.bulge);
}

std::vector<Index> find_nearest_members(const Walk& walk, const std::vector<PlacedPatch>& patches) {
  constexpr Index kNone = ~Index{0};
  std::vector<Index> nearest_members(walk.size(), kNone);
  for (const PlacedPatch& patch : patches) {
    for (const Index member : patch.members) nearest_members[member] = member;
  }
  // A link's weight, the point that it leads to, and the member that it leads from.
  std::priority_queue<std::tuple<float, Index, Index>> offers;
  const auto offer = [&](Index point) {
    for (const Link& link : walk.from(point)) {
      if (nearest_members[link.to] == kNone)
        offers.emplace(link.weight, link.to, nearest_members[point]);
    }
  };
  for (Index point = 0; point < walk.size(); ++point) {
    if (nearest_members[point] != kNone) offer(point);
  }
  while (!offers.empty()) {
    const auto [weight, point, nearest_member] = offers.top();
    offers.pop();
    if (nearest_members[point] != kNone) continue;
    nearest_members[point] = nearest_member;
    offer(point);
  }
  return nearest_members;
}

class Stitcher {
 public:
  Stitcher(const Distances& distances, const Walk& walk, PatchLayout& layout)
      : distances_(distances),
        walk_(walk),
        layout_(layout),
        holders_(walk.size()),
        votes_(walk.size()),
        anchors_(layout.patches.size()),
        is_attached_(layout.patches.size()) {
    for (Index patch = 0; patch < layout.patches.size(); ++patch) {
      for (const Index member : layout.patches[patch].members) holders_[member].push_back(patch);
    }
  }

  void attach_all(Run& run) {
    auto& patches = layout_.patches;
    const auto first = std::ranges::max_element(patches, {}, &PlacedPatch::trust);
    queue_.emplace(0, first - patches.begin());
    for (std::size_t left = patches.size(); left > 0;) {
      run.poll();
      if (queue_.empty()) join();
      const Index next = queue_.top().second;
      queue_.pop();
      if (is_attached_[next]) continue;
      is_attached_[next] = true;
      attach(patches[next]);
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
            squared_gap(layout_.map.row(patch.members[a]), layout_.map.row(patch.members[b]));
        return std::abs(std::sqrt(own) - std::sqrt(in_map)) > kTolerance * std::sqrt(patch.spread);
      });
      if (group.size() > largest.size()) largest = std::move(group);
    }
    std::vector<double> weights(patch.members.size());
    for (const Index i : largest) weights[i] = 1;
    return weights;
  }

  void attach(PlacedPatch& patch) {
    constexpr int kFits = 3;
    Matrix& map = layout_.map;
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
      const PlacedPatch& patch = layout_.patches[holder];
      const std::size_t size = patch.members.size();
      if (is_attached_[holder] || ++anchors_[holder] < std::min(size, layout_.map.cols + 1))
        continue;
      const double share = static_cast<double>(anchors_[holder]) / static_cast<double>(size);
      queue_.emplace(share * patch.trust * patch.trust, holder);
    }
  }

  /// Where no patch overlaps enough, it attaches the union of the two most strongly linked.
  void join() {
    const auto holder_of = [&](Index point, bool attached) -> const Index* {
      for (const Index& holder : holders_[layout_.nearest_members[point]]) {
        if (is_attached_[holder] == attached) return &holder;
      }
      return nullptr;
    };
    std::tuple<float, Index, Index> best{-1, 0, 0};
    for (Index point = 0; point < walk_.size(); ++point) {
      const Index* loose = holder_of(point, false);
      if (loose == nullptr) continue;
      for (const Link& link : walk_.from(point)) {
        if (const Index* attached = holder_of(link.to, true)) {
          best = std::max(best, {link.weight, *loose, *attached});
        }
      }
    }
    const auto [weight, loose, attached] = best;
    std::vector<Index> points = layout_.patches[attached].members;
    for (const Index member : layout_.patches[loose].members) {
      if (votes_[member] == 0) points.push_back(member);
    }
    const double trust = layout_.patches[loose].trust;
    const std::size_t dimensions = layout_.map.cols;
    layout_.patches.push_back(
        {flatten(distances_, points, dimensions), RigidMotion(dimensions), trust});
    ++layout_.joints;
    attach(layout_.patches.back());
    queue_.emplace(0, loose);
  }

  const Distances& distances_;
  const Walk& walk_;
  PatchLayout& layout_;
  std::vector<std::vector<Index>> holders_;
  /// How many patches stand behind each point's place, less those against. 0 until it has one.
  std::vector<int> votes_;
  /// For each patch, how many members have a place.
  std::vector<std::size_t> anchors_;
  std::vector<bool> is_attached_;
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

PatchLayout stitch(const Distances& distances, const Walk& walk, const Choice& choice,
                   std::size_t dimensions, Run& run) {
  PatchLayout layout{flatten_all(distances, choice, dimensions, run),
                     Matrix(walk.size(), dimensions)};
  judge_flatness(layout);
  layout.nearest_members = find_nearest_members(walk, layout.patches);
  Stitcher(distances, walk, layout).attach_all(run);
  return layout;
}

}  // namespace truemap::patches
