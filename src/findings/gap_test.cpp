#include "findings/gap_test.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/statistics.hpp"
#include "findings/gap_sides.hpp"
#include "findings/gap_views.hpp"

namespace truemap {
namespace {

/// A map breaks at the emptiest of all places, so every point counts as one try.
double log_tries(const Links& links) { return std::log(static_cast<double>(links.size())); }

/// The surprise that makes a valley real.
double decisive_surprise(const Links& links) {
  constexpr double kFalseAlarms = 0.01;
  return log_tries(links) - std::log(kFalseAlarms);
}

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

/// A line through a curve has its points piled up at the ends, which looks like a valley. Links are
/// longer in a true one.
GapVerdict judge_by_crowding(const Links& links, const GapView& view, const Valley& valley) {
  constexpr std::size_t kFewest = 3;
  constexpr double kNearlyEmpty = 0.05;
  const double thinner = std::log(2);
  const std::vector<Index> middle = view.rows_in(valley.middle);
  if (middle.size() < kFewest || valley.depth < kNearlyEmpty) return GapVerdict::Real;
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

/// Whether the valley is just the space between two layers of a lattice, which links step over.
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

/// Sides can overlap on the line and yet lie apart in another direction. Then few links join them.
bool overlap_is_linked(const GapSides& sides, const GapView& view) {
  double linked = 0;
  double points = 0;
  for (const std::size_t side : {0, 1}) {
    for (const Index point : view.rows[side]) linked += sides.has_link_across(side, point) ? 1 : 0;
    points += static_cast<double>(view.rows[side].size());
  }
  return view.profile.overlap() <= 2 * linked / points + 0.01;
}

std::vector<Index> find_astray(const GapSides& sides, const GapViews& views, const GapView& view,
                               const Valley& valley) {
  std::vector<Index> astray;
  for (const std::size_t side : {0, 1}) {
    std::vector<Index> linked;
    for (std::size_t i = 0; i < sides.points()[side].size(); ++i) {
      const Index point = sides.points()[side][i];
      if (views.holds(view, side, i) && sides.has_link_across(side, point)) linked.push_back(point);
    }
    const std::vector<double> positions = view.axis.project(linked);
    for (std::size_t i = 0; i < linked.size(); ++i) {
      if (std::isnan(positions[i])) continue;
      const int beyond =
          2 * view.profile.bin_of(positions[i]) + 1 - valley.middle.begin - valley.middle.end;
      if (side == 0 ? beyond > 0 : beyond < 0) astray.push_back(linked[i]);
    }
  }
  return astray;
}

/// Weighs the views of one gap, from the closest on.
class GapJury {
 public:
  GapJury(const Links& links, const GapSides& sides) : links_(links), sides_(sides) {}

  void hear(GapView view) {
    const Valley valley = view.profile.clearest_valley();
    const Valley stretch = view.profile.lowest_stretch();
    // A larger ball can hold so many bends that they cancel.
    is_curved_ = is_curved_ || view.is_bent(links_.distances());
    const GapVerdict verdict = judge_valley(view, valley);
    if (verdict != GapVerdict::False) {
      keep(verdict == GapVerdict::Real ? real_ : doubt_, std::move(view), valley);
    } else if (is_filled(view, stretch)) {
      keep(filled_, std::move(view), stretch);
    } else {
      last_ = {std::move(view), stretch};
    }
  }

  /// Larger balls cannot change the verdict, and no point lies on the wrong side.
  bool has_heard_enough() const {
    return real_ && sides_.links_across().empty() &&
           real_->valley.surprise > 2 * decisive_surprise(links_);
  }

  void conclude(const GapViews& views, TestedGap& gap) const {
    const auto& decisive = real_ ? real_ : doubt_ ? doubt_ : filled_ ? filled_ : last_;
    if (!decisive) return;
    const auto& [view, valley] = *decisive;
    GapEvidence& evidence = gap.evidence;
    if (real_) {
      evidence.verdict = GapVerdict::Real;
      gap.astray = find_astray(sides_, views, view, valley);
    } else if (filled_ && !doubt_) {
      evidence.verdict = GapVerdict::False;
    }
    if (real_ || doubt_) evidence.p = std::min(1.0, std::exp(log_tries(links_) - valley.surprise));
    evidence.valley = valley.depth;
    evidence.points = view.rows[0].size() + view.rows[1].size();
    evidence.counts_a = view.profile.counts()[0];
    evidence.counts_b = view.profile.counts()[1];
  }

 private:
  struct Testimony {
    GapView view;
    Valley valley;
  };

  static void keep(std::optional<Testimony>& best, GapView view, const Valley& valley) {
    if (!best || valley.surprise > best->valley.surprise) best = {std::move(view), valley};
  }

  /// `False` where this view has no valley to speak of.
  GapVerdict judge_valley(const GapView& view, const Valley& valley) const {
    if (valley.surprise < log_tries(links_)) return GapVerdict::False;
    const GapVerdict verdict =
        is_curved_ ? judge_by_crowding(links_, view, valley) : GapVerdict::Real;
    if (verdict != GapVerdict::Real) return verdict;
    const bool is_sure = valley.surprise >= decisive_surprise(links_) &&
                         !(links_.is_lattice() && is_stepped_over(links_, view, valley));
    return is_sure ? GapVerdict::Real : GapVerdict::Unclear;
  }

  bool is_filled(const GapView& view, const Valley& stretch) const {
    constexpr std::size_t kFewest = 10;
    constexpr double kSurprise = 3;
    return stretch.surprise > kSurprise && !sides_.links_across().empty() &&
           std::min(view.rows[0].size(), view.rows[1].size()) >= kFewest &&
           overlap_is_linked(sides_, view);
  }

  const Links& links_;
  const GapSides& sides_;
  bool is_curved_ = false;
  std::optional<Testimony> real_;
  std::optional<Testimony> doubt_;
  std::optional<Testimony> filled_;
  std::optional<Testimony> last_;
};

bool has_both(const GapSides& sides) {
  return !sides.points()[0].empty() && !sides.points()[1].empty();
}

/// The one of `rows` that `point` stands for.
Index row_among(const Links& links, std::span<const Index> rows, Index point) {
  return *std::ranges::find(rows, point, [&](Index row) { return links.point_of(row); });
}

}  // namespace

std::string_view name_of(GapVerdict verdict) {
  if (verdict == GapVerdict::Unclear) return "unclear";
  return verdict == GapVerdict::Real ? "real" : "false";
}

TestedGap reversed(TestedGap gap) {
  std::swap(gap.row_a, gap.row_b);
  std::swap(gap.evidence.counts_a, gap.evidence.counts_b);
  std::ranges::reverse(gap.evidence.counts_a);
  std::ranges::reverse(gap.evidence.counts_b);
  return gap;
}

TestedGap test_gap(const Links& links, std::span<const Index> a, std::span<const Index> b) {
  const GapSides sides(links, a, b);
  if (!has_both(sides)) return {.row_a = a.empty() ? 0 : a[0], .row_b = b.empty() ? 0 : b[0]};
  TestedGap gap{.evidence = {.links = sides.links_across().size()},
                .row_a = row_among(links, a, sides.contact()[0]),
                .row_b = row_among(links, b, sides.contact()[1])};
  GapViews views(links.distances(), sides.points(), sides.center());
  GapJury jury(links, sides);
  while (!jury.has_heard_enough()) {
    std::optional<GapView> view = views.next();
    if (!view) break;
    jury.hear(std::move(*view));
  }
  jury.conclude(views, gap);
  return gap;
}

bool map_shows_gap(const Links& links, const Distances& map, std::span<const Index> a,
                   std::span<const Index> b) {
  const GapSides sides(links, a, b);
  if (!has_both(sides)) return false;
  GapViews views(map, sides.points(), sides.center());
  while (const std::optional<GapView> view = views.next()) {
    if (view->profile.clearest_valley().surprise >= log_tries(links)) return true;
  }
  return false;
}

bool map_widens_gap(const Links& links, const Distances& map, std::span<const Index> a,
                    std::span<const Index> b) {
  constexpr std::size_t kLookedAt = 256;
  constexpr double kWider = 1.1;
  const GapSides sides(links, a, b);
  const auto stretch = [&](Index from, Index to) {
    return map.exact(from, to) / links.distances().exact(from, to);
  };
  const std::size_t count = std::min(kLookedAt, sides.links_across().size());
  std::vector<double> across;
  std::vector<double> beside;
  for (std::size_t i = 0; i < count; ++i) {
    const auto link = sides.links_across()[i * sides.links_across().size() / count];
    across.push_back(stretch(link[0], link[1]));
    for (const std::size_t side : {0, 1}) {
      for (const Index other : links.of(link[side])) {
        if (sides.is_on(side, other)) beside.push_back(stretch(link[side], other));
      }
    }
  }
  return median(across, 0) > kWider * median(beside, 0);
}

}  // namespace truemap
