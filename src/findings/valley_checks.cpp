#include "findings/valley_checks.hpp"

#include <algorithm>
#include <cmath>

namespace truemap {
namespace {

/// The logarithm of a density, less a constant, by the lengths of links. No bend changes it.
struct Crowding {
  double mean = 0;
  double variance = 0;  ///< Of the mean.
};

Crowding crowding_of(const Links& links, std::span<const Index> points, double dimension) {
  const auto count = static_cast<double>(points.size());
  Crowding crowding;
  for (const Index point : points) crowding.mean -= dimension * links.log_reach(point) / count;
  for (const Index point : points) {
    const double deviation = crowding.mean + dimension * links.log_reach(point);
    crowding.variance += deviation * deviation / (count * count);
  }
  return crowding;
}

}  // namespace

GapVerdict judge_by_link_lengths(const Links& links, const GapView& view, const Valley& valley) {
  constexpr std::size_t kFewest = 3;
  const double thinner = std::log(2);
  const std::vector<Index> middle = view.rows_in(valley.middle);
  if (middle.size() < kFewest) return GapVerdict::Unclear;
  double inverse = 0;
  for (const Index point : middle) inverse += links.inverse_dimension(point);
  if (inverse <= 0) return GapVerdict::Unclear;
  const double dimension = static_cast<double>(middle.size()) / inverse;
  const Crowding low = crowding_of(links, middle, dimension);
  const Crowding peak =
      std::ranges::min({crowding_of(links, view.rows_in(valley.peaks[0]), dimension),
                        crowding_of(links, view.rows_in(valley.peaks[1]), dimension)},
                       {}, &Crowding::mean);
  const double drop = peak.mean - low.mean;
  const double margin = 2 * std::sqrt(peak.variance + low.variance);
  if (drop > std::max(thinner, margin)) return GapVerdict::Real;
  return drop + margin < thinner ? GapVerdict::False : GapVerdict::Unclear;
}

bool is_stepped_over(const Links& links, const GapView& view, const Valley& valley) {
  constexpr std::size_t kLookedAt = 32;
  // A step is about as long as a point's shortest link. Those of a tiny group reach much farther.
  constexpr double kLongestStep = 2;
  const Distances& distances = links.distances();
  return std::ranges::any_of(BothSides<std::size_t>{0, 1}, [&](std::size_t side) {
    const int edge = side == 0 ? valley.middle.begin - 1 : valley.middle.end;
    std::vector<Index> rim;
    for (int bin = edge; rim.size() < kLookedAt && bin >= 0 && bin < GapProfile::kBins;
         bin += side == 0 ? -1 : 1) {
      const auto more = drawn_by_lot(view.rows_in({bin, bin + 1}), kLookedAt - rim.size());
      rim.insert(rim.end(), more.begin(), more.end());
    }
    std::vector<Index> targets;
    for (const Index point : rim) {
      const double longest = kLongestStep * distances.exact(point, links.of(point)[0]);
      for (const Index other : links.of(point)) {
        if (distances.exact(point, other) <= longest) targets.push_back(other);
      }
    }
    std::size_t within = 0;
    std::size_t over = 0;
    for (const double position : view.axis.project(targets)) {
      if (std::isnan(position)) continue;
      const int bin = view.profile.bin_of(position);
      within += valley.middle.holds(bin) ? 1 : 0;
      over += (side == 0 ? bin >= valley.middle.end : bin < valley.middle.begin) ? 1 : 0;
    }
    return over > within && 4 * over > rim.size();
  });
}

bool overlap_is_linked(const GapSides& sides, const GapView& view) {
  double linked = 0;
  double points = 0;
  for (const std::size_t side : {0, 1}) {
    for (const Index point : view.rows[side]) linked += sides.has_link_across(side, point) ? 1 : 0;
    points += static_cast<double>(view.rows[side].size());
  }
  return view.profile.overlap() <= 2 * linked / points + 0.01;
}

}  // namespace truemap
