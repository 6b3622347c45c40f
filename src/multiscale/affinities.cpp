// Affinities from ranks, in near-linear time: our own scheme. A point keeps its nearest. For each
// further band of ranks, the points are dealt at random into g groups, and each of a point's
// nearest within its own group stands for g ranks. Shared landmarks would draw all links to
// themselves.

#include "multiscale/affinities.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"
#include "kernels/lanes.hpp"
#include "multiscale/rank_weights.hpp"
#include "space/subset.hpp"

namespace truemap {
namespace {

struct Band {
  std::size_t groups;
  /// How many of its nearest within a group a point looks at, and how many it may keep.
  std::size_t searched;
  std::size_t kept;
};

/// Each band reaches about four times as far as the last. The nearer ones weigh more, and get more
/// links.
std::vector<Band> plan_bands(std::size_t points, std::size_t listed) {
  std::vector<Band> bands;
  constexpr std::size_t kSpan = 4;
  constexpr std::size_t kFewestSearched = 8;
  std::size_t searched = listed;
  for (std::size_t reach = listed; reach + 1 < points;) {
    searched = std::max(searched * 3 / 4, kFewestSearched);
    const std::size_t groups = (std::min(kSpan * reach, points - 1) + searched - 1) / searched;
    bands.push_back({groups, searched, searched - searched / kSpan});
    reach += groups * bands.back().kept;
  }
  return bands;
}

/// Where a tie runs past the end of its list, points would link to the same few rows, which
/// would make hubs and cliques. Each such link goes to a random point instead, if that ties too.
void scatter_last_tie(const Distances& distances, Index point, std::span<Link> links,
                      std::uint64_t seed) {
  links = links.first(static_cast<std::size_t>(std::ranges::count_if(links, &Link::known)));
  if (links.empty()) return;
  Random random(seed, point);
  const auto tied = std::ranges::find(links, links.back().distance, &Link::distance);
  if (tied + 1 == links.end()) return;
  for (Link& link : std::span(tied, links.end())) {
    std::array<Index, 5> others{link.point};
    for (Index& other : std::span(others).subspan(1)) other = random.below(distances.size());
    std::array<float, kWidestVector> found{};
    distances.list(point, others, found.data());
    for (std::size_t i = 1; i < others.size(); ++i) {
      const bool is_new = std::ranges::find(links, others[i], &Link::point) == links.end();
      if (found[i] == found[0] && others[i] != point && is_new) link.point = others[i];
    }
  }
}

/// Each point's sample beyond its nearest, nearest first.
class FarSample {
 public:
  FarSample(const Distances& distances, const Links& nearest, std::size_t columns, Run& run)
      : columns_(columns),
        bands_(plan_bands(distances.size(), nearest.k)),
        ends_(distances.size()) {
    for (const Band& band : bands_) links_.k += band.kept;
    links_.entries.resize(distances.size() * links_.k);
    for (std::size_t point = 0; point < ends_.size(); ++point) {
      for (const Link& link : nearest.of(point)) {
        if (link.known()) ends_[point] = {link.distance, ends_[point].ranks + 1};
      }
    }
    run.begin("Sampling farther neighbours");
    std::size_t offset = 0;
    for (const Band& band : bands_) {
      run.report(static_cast<double>(offset) / static_cast<double>(links_.k));
      sample(distances, band, offset, run);
      offset += band.kept;
    }
  }

  std::size_t width() const { return links_.k; }

  template <class Visit>
  void for_each(std::size_t point, Visit visit) const {
    const Link* link = links_.of(point).data();
    for (const Band& band : bands_) {
      for (std::size_t i = 0; i < band.kept; ++i, ++link) {
        if (link->known()) visit(*link, static_cast<float>(band.groups));
      }
    }
  }

 private:
  void sample(const Distances& distances, const Band& band, std::size_t offset, Run& run) {
    const std::vector<Index> dealt = Random(run.seed(), offset).permutation(distances.size());
    const auto search = [&](std::size_t group, Run& own) {
      const std::size_t begin = group * dealt.size() / band.groups;
      const std::size_t end = (group + 1) * dealt.size() / band.groups;
      const Subset members(distances, std::span(dealt).subspan(begin, end - begin));
      const Links found = ivf_search(members, members.size(), band.searched + 1, own);
      for (Index member = 0; member < members.size(); ++member) {
        keep_beyond(members.points(), member, found.of(member), band, offset);
        const Index point = members.points()[member];
        scatter_last_tie(distances, point, links_.of(point).subspan(offset, band.kept),
                         own.seed() + offset + 1);
      }
    };
    // A small group has too little work to share among threads, and is over before a cancel is due.
    if (dealt.size() / band.groups * std::max<std::size_t>(columns_, 50) > 800'000) {
      for (std::size_t group = 0; group < band.groups; ++group) search(group, run);
      return;
    }
    run.parallel_for(band.groups, [&](std::size_t group, std::size_t) {
      Run alone({.seed = run.seed(), .threads = 1});
      search(group, alone);
    });
  }

  /// Keeps those of `found` that lie beyond what the member's sample covers so far.
  void keep_beyond(std::span<const Index> members, Index member, std::span<const Link> found,
                   const Band& band, std::size_t offset) {
    const std::span kept = links_.of(members[member]).subspan(offset, band.kept);
    RankSample& end = ends_[members[member]];
    const RankSample before = end;
    std::size_t count = 0;
    float rank = 0;
    for (const Link& link : found) {
      if (link.point == member || !link.known() || count == kept.size()) continue;
      rank += static_cast<float>(band.groups);
      const bool beyond =
          link.distance == before.distance ? rank > before.ranks : link.distance > before.distance;
      if (!beyond) continue;
      kept[count++] = {link.distance, members[link.point]};
      end = {link.distance, end.ranks + static_cast<float>(band.groups)};
    }
  }

  std::size_t columns_;
  std::vector<Band> bands_;
  Links links_;
  /// For each point, how far its sample reaches and how many ranks it stands for.
  std::vector<RankSample> ends_;
};

struct DirectedAffinities {
  LinkMatrix::Directed near;
  LinkMatrix::Directed far;
};

DirectedAffinities weigh(const Links& nearest, const FarSample& sample, std::size_t size,
                         Run& run) {
  const Chunks chunks{size, LinkMatrix::kRows};
  DirectedAffinities weighed{LinkMatrix::Directed(chunks.count()),
                             LinkMatrix::Directed(chunks.count())};
  run.parallel_stage("Weighing neighbours", chunks.count(), [&](std::size_t chunk, std::size_t) {
    weighed.near[chunk].resize(chunks.length(chunk) * nearest.k);
    weighed.far[chunk].resize(chunks.length(chunk) * sample.width());
    std::vector<RankSample> samples;
    std::vector<Index> targets;
    std::vector<float> weights(nearest.k + sample.width());
    const auto add = [&](const Link& link, float ranks) {
      samples.push_back({link.distance, ranks});
      targets.push_back(link.point);
    };
    for (std::size_t row = 0; row < chunks.length(chunk); ++row) {
      samples.clear();
      targets.clear();
      for (const Link& link : nearest.of(chunks.begin(chunk) + row)) {
        if (link.known()) add(link, 1);
      }
      const std::size_t listed = samples.size();
      sample.for_each(chunks.begin(chunk) + row, add);
      weigh_by_rank(samples, size - 1, weights);
      for (std::size_t i = 0; i < samples.size(); ++i) {
        LinkMatrix::Entry& entry = i < listed
                                       ? weighed.near[chunk][row * nearest.k + i]
                                       : weighed.far[chunk][row * sample.width() + i - listed];
        entry = {targets[i], weights[i]};
      }
    }
  });
  return weighed;
}

}  // namespace

Affinities rank_affinities(const Distances& distances, Links nearest, std::size_t columns,
                           Run& run) {
  const std::size_t size = distances.size();
  const Chunks chunks{size, 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (auto point = static_cast<Index>(chunks.begin(chunk)); point < chunks.end(chunk); ++point) {
      scatter_last_tie(distances, point, nearest.of(point), run.seed());
    }
  });
  DirectedAffinities weighed =
      weigh(nearest, FarSample(distances, nearest, columns, run), size, run);
  nearest = {};
  LinkMatrix far(std::move(weighed.far), size, run);
  return {LinkMatrix(std::move(weighed.near), size, run), std::move(far)};
}

}  // namespace truemap
