#include "findings/gap_test.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/statistics.hpp"
#include "findings/gap_sides.hpp"
#include "findings/gap_views.hpp"
#include "findings/valley_checks.hpp"
#include "findings/waist.hpp"

namespace truemap {
namespace {

/// Chance makes a valley this surprising in a few tests of a hundred.
constexpr double kNotableSurprise = 5;
/// Where nothing parts two sides, their waist is hardly ever below 0.6.
constexpr double kNarrowWaist = 0.5;
constexpr double kSlightWaist = 0.65;

/// A map breaks at the emptiest of all places, so every point counts as one try.
double log_tries(const Links& links) { return std::log(static_cast<double>(links.size())); }

/// The surprise that makes a valley real.
double decisive_surprise(const Links& links) {
  constexpr double kFalseAlarms = 0.01;
  return log_tries(links) - std::log(kFalseAlarms);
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
    const std::size_t fewer = std::min(view.rows[0].size(), view.rows[1].size());
    if (verdict != GapVerdict::False) {
      keep(verdict == GapVerdict::Real ? real_ : doubt_, std::move(view), valley);
    } else if (is_dip(view, stretch)) {
      fewer_at_dip_ = fewer;
      filled_.reset();
      plain_ = {std::move(view), stretch};
    } else if (is_filled(view, stretch, fewer)) {
      keep(filled_, std::move(view), stretch);
    } else if (fewer_at_dip_ == 0) {
      plain_ = {std::move(view), stretch};
    }
  }

  /// Larger balls cannot change the verdict, and no point lies on the wrong side.
  bool has_heard_enough() const {
    return real_ && sides_.links_across().empty() &&
           real_->valley.surprise > 2 * decisive_surprise(links_);
  }

  void conclude(const GapViews& views, TestedGap& gap) const {
    const auto& decisive = real_ ? real_ : doubt_ ? doubt_ : filled_ ? filled_ : plain_;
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
  GapVerdict judge_valley(const GapView& view, const Valley& valley) {
    if (valley.surprise < kNotableSurprise) return GapVerdict::False;
    const GapVerdict verdict = weigh_valley(view, valley);
    return verdict == GapVerdict::Real && links_.is_lattice() &&
                   is_stepped_over(links_, view, valley)
               ? GapVerdict::Unclear
               : verdict;
  }

  GapVerdict weigh_valley(const GapView& view, const Valley& valley) {
    const bool is_decisive = valley.surprise >= decisive_surprise(links_);
    const bool is_empty =
        valley.depth < 0.05 && 4 * valley.middle.width() >= view.profile.between().width();
    if (is_decisive && (!is_curved_ || is_empty)) return GapVerdict::Real;
    if (waist() < kNarrowWaist) return GapVerdict::Real;
    if (valley.surprise < log_tries(links_)) return GapVerdict::False;
    if (!is_curved_) return GapVerdict::Unclear;
    const GapVerdict verdict = judge_by_link_lengths(links_, view, valley);
    if (verdict == GapVerdict::False) return verdict;
    return verdict == GapVerdict::Real && is_decisive && waist() < kSlightWaist
               ? verdict
               : GapVerdict::Unclear;
  }

  bool is_dip(const GapView& view, const Valley& stretch) const {
    constexpr double kDip = 0.4;
    return stretch.depth < kDip &&
           (!is_curved_ || judge_by_link_lengths(links_, view, stretch) != GapVerdict::False);
  }

  bool is_filled(const GapView& view, const Valley& stretch, std::size_t fewer) {
    constexpr std::size_t kFewest = 10;
    constexpr double kSurprise = 3;
    // It takes more points on both sides, and in a straight line, to show that a dip was chance.
    if (fewer_at_dip_ > 0 && (is_curved_ || 2 * fewer < 3 * fewer_at_dip_)) return false;
    return stretch.surprise > kSurprise && !sides_.links_across().empty() && fewer >= kFewest &&
           overlap_is_linked(sides_, view) && waist() >= kSlightWaist;
  }

  double waist() {
    if (!waist_) waist_ = measure_waist(links_, sides_);
    return *waist_;
  }

  const Links& links_;
  const GapSides& sides_;
  bool is_curved_ = false;
  std::optional<double> waist_;
  /// The points on the smaller side in the last view with a dip, or 0.
  std::size_t fewer_at_dip_ = 0;
  std::optional<Testimony> real_;
  std::optional<Testimony> doubt_;
  std::optional<Testimony> filled_;
  std::optional<Testimony> plain_;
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
