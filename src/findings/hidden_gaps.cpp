#include "findings/hidden_gaps.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "findings/gap_axis.hpp"
#include "findings/gap_test.hpp"
#include "space/map_search.hpp"

namespace truemap {
namespace {

/// The larger share that one lies against in the map.
struct Company {
  Index share;
  /// Whether so many points have their very nearest in it that no gap can be seen.
  bool mingles;
};

Company company_of(const Shares& shares, Index share, const Positions& dots,
                   const MapSearch& search) {
  constexpr std::size_t kLookedAt = 256;
  const std::vector<Index> sample = drawn_by_lot(shares.rows[share], kLookedAt);
  std::vector<int> votes;
  std::vector<int> very_nearest;
  std::array<float, kWidestVector> squares{};
  std::array<Index, kWidestVector> nearest{};
  const std::size_t listed = std::min(kWidestVector, dots.size());
  for (const Index row : sample) {
    search.find(dots.of(row), {squares.data(), nearest.data(), listed});
    very_nearest.push_back(shares.share_of[nearest[nearest[0] == row ? 1 : 0]]);
    for (const Index other : std::span(nearest).first(listed)) {
      const int beside = shares.share_of[other];
      if (beside >= 0 && std::cmp_less(beside, share) &&
          shares.island[beside] == shares.island[share])
        votes.push_back(beside);
    }
  }
  const int most = most_frequent(std::move(votes));
  if (most < 0) return {shares.main[shares.island[share]], false};
  return {static_cast<Index>(most),
          4 * std::ranges::count(very_nearest, most) > std::ssize(sample)};
}

}  // namespace

std::vector<HiddenGap> find_hidden_gaps(const NeighborLinks& links, const Distances& map,
                                        const Positions& dots, const Shares& shares, Run& run) {
  std::vector<Index> guests;
  for (Index share = 0; share < shares.size(); ++share) {
    if (shares.is_major[share] && shares.main[shares.island[share]] != share)
      guests.push_back(share);
  }
  if (guests.empty()) return {};
  const MapSearch search(dots, run);
  std::vector<std::optional<HiddenGap>> tested(guests.size());
  run.parallel_for(guests.size(), [&](std::size_t i, std::size_t) {
    const Company company = company_of(shares, guests[i], dots, search);
    const auto& a = shares.rows[guests[i]];
    const auto& b = shares.rows[company.share];
    GapEvidence evidence = test_gap(links, a, b).evidence;
    if (evidence.verdict == GapVerdict::Real &&
        (company.mingles || !map_shows_gap(links, map, a, b)))
      tested[i] = {shares.island[guests[i]], a, b, std::move(evidence)};
  });
  std::vector<HiddenGap> hidden;
  for (auto& gap : tested) {
    if (gap) hidden.push_back(std::move(*gap));
  }
  return hidden;
}

}  // namespace truemap
