#include "findings/valley_checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"

namespace truemap {
namespace {

/// The first few points from `bin` on, in the direction of `step`.
std::vector<Index> rim_of(const GapView& view, int bin, int step) {
  constexpr std::size_t kLookedAt = 32;
  std::vector<Index> rim;
  for (; rim.size() < kLookedAt && bin >= 0 && bin < GapProfile::kBins; bin += step) {
    const auto more = drawn_by_lot(view.rows_in({bin, bin + 1}), kLookedAt - rim.size());
    rim.insert(rim.end(), more.begin(), more.end());
  }
  return rim;
}

/// The ends of the links that are about as long as a point's shortest. The others of a tiny group
/// reach across any gap.
std::vector<Index> short_steps_from(const NeighborLinks& links, std::span<const Index> points) {
  const Distances& distances = links.distances();
  std::vector<Index> ends;
  for (const Index point : points) {
    const double longest = 2 * distances.exact(point, links.of(point)[0]);
    for (const Index other : links.of(point)) {
      if (distances.exact(point, other) <= longest) ends.push_back(other);
    }
  }
  return ends;
}

}  // namespace

bool is_thin(const NeighborLinks& links, const GapView& view, BinRange peak) {
  constexpr std::size_t kLookedAt = 16;
  constexpr double kThin = 0.05;
  const double span = view.profile.bin_width() * view.profile.between().width();
  std::vector<Index> ends;
  for (const Index point : drawn_by_lot(view.rows_in(peak), kLookedAt)) {
    ends.push_back(point);
    ends.insert(ends.end(), links.of(point).begin(), links.of(point).end());
  }
  const std::vector<double> positions = view.axis->project(ends);
  std::vector<double> lengths;
  for (std::size_t from = 0; from < ends.size(); from += 1 + links.of(ends[from]).size()) {
    for (std::size_t i = 1; i <= links.of(ends[from]).size(); ++i) {
      const double length = std::abs(positions[from + i] - positions[from]);
      if (!std::isnan(length)) lengths.push_back(length);
    }
  }
  return median(std::move(lengths), 0) < kThin * span;
}

bool has_longer_links(const NeighborLinks& links, const GapView& view, const Valley& valley) {
  constexpr std::size_t kLookedAt = 64;
  constexpr double kLonger = 1.15;
  const auto reach = [&](BinRange bins) {
    std::vector<double> lengths;
    for (const Index point : drawn_by_lot(view.rows_in(bins), kLookedAt)) {
      lengths.push_back(links.distances().exact(point, links.of(point).back()));
    }
    return median(std::move(lengths), kUnknown);
  };
  return reach(valley.middle) > kLonger * std::max(reach(valley.peaks[0]), reach(valley.peaks[1]));
}

int rims_stepping_over(const NeighborLinks& links, const GapView& view, const Valley& valley) {
  const auto steps_over = [&](std::size_t side) {
    const std::vector<Index> rim =
        side == 0 ? rim_of(view, valley.middle.begin - 1, -1) : rim_of(view, valley.middle.end, 1);
    std::size_t within = 0;
    std::size_t over = 0;
    for (const double position : view.axis->project(short_steps_from(links, rim))) {
      if (std::isnan(position)) continue;
      const int bin = view.profile.bin_of(position);
      within += valley.middle.holds(bin) ? 1 : 0;
      over += (side == 0 ? bin >= valley.middle.end : bin < valley.middle.begin) ? 1 : 0;
    }
    return over > within && 4 * over > rim.size();
  };
  return (steps_over(0) ? 1 : 0) + (steps_over(1) ? 1 : 0);
}

bool overlap_is_linked(const GapSides& sides, const GapView& view) {
  double linked = 0;
  double points = 0;
  for (const std::size_t side : {0, 1}) {
    for (const Index point : view.rows[side]) linked += sides.links_to(1 - side, point) > 0 ? 1 : 0;
    points += static_cast<double>(view.rows[side].size());
  }
  return view.profile.overlap() <= 2 * linked / points + 0.01;
}

}  // namespace truemap
