// Approximate nearest neighbours: an inverted file (IVF) search, refined by NN-descent. This
// NN-descent has no local join: each point improves only its own list, so threads cannot clash.

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/buffer.hpp"
#include "base/plan.hpp"
#include "base/random.hpp"
#include "base/statistics.hpp"
#include "space/ivf_search.hpp"
#include "space/nearest.hpp"
#include "space/sketch.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

/// A bit for each of a list's first links, set where the last round brought it in. Later ones count
/// as fresh.
using FreshLinks = std::uint64_t;
constexpr std::size_t kFreshBits = 64;

FreshLinks fresh_links(std::span<const Link> before, std::span<const Link> after) {
  FreshLinks fresh = 0;
  for (std::size_t i = 0, kept = 0; i < std::min(after.size(), kFreshBits); ++i) {
    const bool is_kept = after[i].point == before[kept].point;
    kept += is_kept ? 1 : 0;
    fresh |= FreshLinks{is_kept ? 0U : 1U} << i;
  }
  return fresh;
}

/// A neighbour's neighbours are likely neighbours too, and so are the points that list this one.
class NnDescent {
 public:
  NnDescent(const Distances& distances, const Links& links, std::span<const FreshLinks> fresh,
            Run& run)
      : distances_(distances),
        fresh_(fresh),
        links_(links),
        reverse_neighbors_(large_vector<Index>(distances.size() * kReverseNeighbors)) {
    std::vector<std::uint8_t> counts(distances.size());
    for (Index point = 0; point < distances.size(); ++point) {
      std::ranges::fill(reverse_neighbors_of(point), point);
    }
    for (const Index point : links.locality_order) {
      if (point % 4096 == 0) run.poll();
      for (const Link& link : links.of(point)) {
        const bool missed = link.known() && link.distance < links.of(link.point).back().distance;
        const bool mutual =
            missed && std::ranges::count(links.of(link.point), point, &Link::point) > 0;
        if (!missed || mutual || counts[link.point] == kReverseNeighbors) continue;
        reverse_neighbors_of(link.point)[counts[link.point]++] = point;
      }
    }
  }

  struct Scratch {
    std::vector<Index> seen_from;
    std::vector<Index> candidates;
    std::vector<float> distances;
  };

  /// Writes the point's new list to `better`, and returns how many points it took in.
  std::size_t improve(Index point, std::span<Link> better, Scratch& scratch) const {
    if (scratch.seen_from.empty()) scratch.seen_from = large_vector(distances_.size(), ~Index{0});
    scratch.candidates.resize(kFollowed * links_.k + kReverseNeighbors + 1);
    std::size_t count = 0;
    const auto consider = [&](Index other) {
      scratch.candidates[count] = other;
      count += std::exchange(scratch.seen_from[other], point) != point ? 1 : 0;
    };
    const auto own = links_.of(point);
    for (const Link& link : own) {
      if (link.known()) scratch.seen_from[link.point] = point;
    }
    for (std::size_t i = 0; i < kReverseNeighbors; ++i)
      consider(reverse_neighbors_[point * kReverseNeighbors + i]);
    for_each_two_steps_from(point, consider);
    scratch.distances.resize(count);
    distances_.list(point, {scratch.candidates.data(), count}, scratch.distances.data());

    std::ranges::copy(own, better.begin());
    std::size_t taken = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (scratch.distances[i] >= better.back().distance) continue;
      better.back() = {scratch.distances[i], scratch.candidates[i]};
      const auto last = better.end() - 1;
      std::rotate(
          std::ranges::upper_bound(better.begin(), last, last->distance, {}, &Link::distance), last,
          better.end());
      ++taken;
    }
    return taken;
  }

 private:
  static constexpr std::size_t kReverseNeighbors = 8;
  static constexpr std::size_t kFollowed = 24;

  /// But for those along two links that an earlier round has followed.
  template <class Visit>
  void for_each_two_steps_from(Index point, Visit visit) const {
    const auto followed = links_.of(point).first(std::min(links_.k, kFollowed));
    for (const Link& link : followed) {
      constexpr std::size_t kInCacheLine = 8;
      for (std::size_t i = 0; i < links_.k; i += kInCacheLine) {
        hwy::Prefetch(&links_.of(link.point)[i]);
      }
    }
    for (std::size_t i = 0; i < followed.size(); ++i) {
      auto next = links_.of(followed[i].point);
      if (!fresh_.empty() && (fresh_[point] >> i & 1U) == 0) {
        for (FreshLinks bits = fresh_[followed[i].point]; bits != 0; bits &= bits - 1) {
          visit(next[static_cast<std::size_t>(std::countr_zero(bits))].point);
        }
        next = next.subspan(std::min(next.size(), kFreshBits));
      }
      for (const Link& link : next) visit(link.point);
    }
  }

  std::span<Index> reverse_neighbors_of(Index point) {
    return {&reverse_neighbors_[point * kReverseNeighbors], kReverseNeighbors};
  }

  const Distances& distances_;
  std::span<const FreshLinks> fresh_;
  const Links& links_;
  std::vector<Index> reverse_neighbors_;
};

/// Runs rounds for as long as a trial on a few points shows them to be worth their time.
void run_nn_descent(const Distances& distances, Links& links, Run& run) {
  constexpr int kMostRounds = 6;
  // The first round finds nearly all that the cells of easy data have missed.
  constexpr double kWorthAFirst = 0.002;
  std::vector<FreshLinks> fresh;
  constexpr std::size_t kTried = 500;
  constexpr double kWorthwhile = 0.02;
  // Most data takes one round, and each further one is less likely.
  Plan plan(run, Plan::Of::Step, 1);
  for (int round = 0; round < kMostRounds; ++round) {
    plan.next(0.75 * std::pow(0.25, round));
    const NnDescent descent(distances, links, fresh, run);
    const std::size_t tried = std::min(kTried, distances.size());
    std::vector<Link> better(links.k);
    NnDescent::Scratch trial;
    std::size_t taken = 0;
    // The first points are the pivots, whose lists are unlike the others'.
    for (const Index point : index_range(distances.size() - tried, distances.size())) {
      taken += descent.improve(point, better, trial);
    }
    const double least = round == 0 ? kWorthAFirst : kWorthwhile;
    if (static_cast<double>(taken) < least * static_cast<double>(tried * links.k)) return;

    better = large_vector<Link>(links.entries.size());
    PerWorker<NnDescent::Scratch> scratch(run);
    const Chunks chunks{distances.size(), 256};
    std::vector<FreshLinks> brought_in = large_vector<FreshLinks>(distances.size());
    run.parallel_stage("Refining neighbours", chunks.count(),
                       [&](std::size_t chunk, std::size_t worker) {
                         for (const Index point : chunks.of(links.locality_order, chunk)) {
                           const auto list = std::span(better).subspan(point * links.k, links.k);
                           descent.improve(point, list, scratch.get(worker));
                           brought_in[point] = fresh_links(links.of(point), list);
                         }
                       });
    links.entries.swap(better);
    fresh = std::move(brought_in);
  }
}

/// The nearest `k` of each list, by their true distances.
Links reranked(const Links& candidates, const Distances& distances, std::size_t k, Run& run) {
  Links links{k, large_vector<Link>(distances.size() * k)};
  const Chunks chunks{distances.size(), 256};
  run.parallel_stage("Measuring neighbours", chunks.count(), [&](std::size_t chunk, std::size_t) {
    std::vector<Index> others;
    std::vector<float> found(candidates.k);
    std::vector<Link> list;
    for (const Index point : chunks.of(candidates.locality_order, chunk)) {
      others.clear();
      for (const Link& link : candidates.of(point)) {
        if (link.known()) others.push_back(link.point);
      }
      distances.list(point, others, found.data());
      list.clear();
      for (std::size_t i = 0; i < others.size(); ++i) list.push_back({found[i], others[i]});
      std::ranges::partial_sort_copy(list, links.of(point), [](const Link& a, const Link& b) {
        return std::tie(a.distance, a.point) < std::tie(b.distance, b.point);
      });
    }
  });
  return links;
}

/// Each point is among its own `k`.
Links search_among_distinct(const Distances& distances, std::size_t k, Run& run) {
  const auto sketch = distances.sketch(run);
  constexpr double kForCells = 0.55;
  const double for_reranking = sketch ? 0.3 : 0;
  Plan plan(run, Plan::Of::Step, 1 + for_reranking);
  plan.next(kForCells);
  const Distances& searched = sketch ? *sketch : distances;
  Links links = ivf_search(searched, searched.size(), sketch ? candidates_for(k) : k, run);
  plan.next(1 - kForCells);
  run_nn_descent(searched, links, run);
  plan.next(for_reranking);
  if (sketch) return reranked(links, distances, k, run);
  return links;
}

constexpr Index kLastTwin = ~Index{0};

/// Each row's next twin, or `kLastTwin`.
std::vector<Index> chain_twins(std::span<const Index> first_twins) {
  std::vector<Index> next(first_twins.size(), kLastTwin);
  for (auto row = static_cast<Index>(first_twins.size()); row-- > 0;) {
    if (first_twins[row] != row) next[row] = std::exchange(next[first_twins[row]], row);
  }
  return next;
}

void fill_list(NeighborLists& lists, Index row, std::span<const Neighbor> nearest) {
  std::size_t filled = 0;
  for (const Neighbor& neighbor : nearest) {
    if (neighbor.row != row && filled < lists.k) lists.entries[row * lists.k + filled++] = neighbor;
  }
}

}  // namespace

NeighborLists find_approximate_nearest(const Distances& distances, std::size_t k, Run& run) {
  // Twins are searched for once: many of them would fill their cells and tell nothing.
  const std::vector<Index> first_twins = find_first_twins(distances, run);
  const std::vector<Index> next_twins = chain_twins(first_twins);
  const Subset distinct(distances, shuffled_first_twins(first_twins, Random(0)));
  NeighborLists::require_room(distances.size(), k);
  const Links links = search_among_distinct(distinct, k + 1, run);

  NeighborLists lists(distances.size(), k);
  const Chunks chunks{distinct.size(), 1024};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    std::vector<Neighbor> nearest;
    const auto add_with_twins = [&](float distance, Index row) {
      for (; row != kLastTwin && nearest.size() <= k; row = next_twins[row]) {
        nearest.push_back({distance, row});
      }
    };
    for (std::size_t point = chunks.begin(chunk); point < chunks.end(chunk); ++point) {
      nearest.clear();
      add_with_twins(0, distinct.points()[point]);
      for (const Link& link : links.of(point)) {
        if (link.known() && link.point != point) {
          add_with_twins(link.distance, distinct.points()[link.point]);
        }
      }
      for (Index row = distinct.points()[point]; row != kLastTwin; row = next_twins[row]) {
        fill_list(lists, row, nearest);
      }
    }
  });
  return lists;
}

}  // namespace truemap
