#include "findings/gap_test.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/statistics.hpp"
#include "findings/gap_jury.hpp"
#include "findings/gap_sides.hpp"
#include "findings/gap_views.hpp"

namespace truemap {
namespace {

std::vector<Index> find_astray(const NeighborLinks& links, const GapSides& sides,
                               const GapViews& views, const GapJury::Testimony& real) {
  const auto& [view, valley] = real;
  // The line sorts round clusters better than links do. Of other shapes, links know more.
  const bool is_bent = view.bend(links.distances()).matters();
  const auto may_cross = [&](std::size_t side, Index point) {
    const std::size_t across = sides.links_to(1 - side, point);
    return across > (is_bent ? sides.links_to(side, point) : 0);
  };
  std::vector<Index> astray;
  for (const std::size_t side : {0, 1}) {
    std::vector<Index> linked;
    for (std::size_t i = 0; i < sides.points()[side].size(); ++i) {
      const Index point = sides.points()[side][i];
      if (views.holds(view, side, i) && may_cross(side, point)) linked.push_back(point);
    }
    const std::vector<double> positions = view.axis->project(linked);
    for (std::size_t i = 0; i < linked.size(); ++i) {
      if (std::isnan(positions[i])) continue;
      const int beyond =
          2 * view.profile.bin_of(positions[i]) + 1 - valley.middle.begin - valley.middle.end;
      if (side == 0 ? beyond > 0 : beyond < 0) astray.push_back(linked[i]);
    }
  }
  return astray;
}

bool has_both(const GapSides& sides) {
  return !sides.points()[0].empty() && !sides.points()[1].empty();
}

/// The one of `rows` that `point` stands for.
Index row_among(const NeighborLinks& links, std::span<const Index> rows, Index point) {
  return *std::ranges::find(rows, point, [&](Index row) { return links.point_of(row); });
}

TestedGap try_gap(const NeighborLinks& links, std::span<const Index> a, std::span<const Index> b,
                  bool real_only) {
  const GapSides sides(links, a, b);
  if (!has_both(sides)) return {.row_a = a.empty() ? 0 : a[0], .row_b = b.empty() ? 0 : b[0]};
  GapViews views(links.distances(), sides.points(), sides.center());
  GapJury jury(links, sides);
  while (!jury.has_heard_enough()) {
    std::optional<GapView> view = views.next();
    if (!view) break;
    jury.hear(std::move(*view));
  }
  if (real_only && !jury.finds_real()) return {};
  TestedGap gap{jury.conclude(), row_among(links, a, sides.contact()[0]),
                row_among(links, b, sides.contact()[1])};
  if (jury.real()) gap.astray = find_astray(links, sides, views, *jury.real());
  return gap;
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

TestedGap test_gap(const NeighborLinks& links, std::span<const Index> a, std::span<const Index> b) {
  return try_gap(links, a, b, false);
}

std::optional<TestedGap> find_real_gap(const NeighborLinks& links, std::span<const Index> a,
                                       std::span<const Index> b) {
  TestedGap gap = try_gap(links, a, b, true);
  if (gap.evidence.verdict != GapVerdict::Real) return std::nullopt;
  return gap;
}

bool map_shows_gap(const NeighborLinks& links, const Distances& map, std::span<const Index> a,
                   std::span<const Index> b) {
  const GapSides sides(links, a, b);
  if (!has_both(sides)) return false;
  GapViews views(map, sides.points(), sides.center());
  while (const std::optional<GapView> view = views.next()) {
    if (view->profile.clearest_valley().surprise >= chance_surprise(links)) return true;
  }
  return false;
}

bool map_widens_gap(const NeighborLinks& links, const Distances& map, std::span<const Index> a,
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
  if (beside.empty()) return false;
  // A projection shortens links by varying amounts, and a chance space is crossed by those that it
  // shortens least. So the longest must stand out too.
  return quantile(across, 0.5) > kWider * quantile(beside, 0.5) &&
         quantile(across, 0.9) > kWider * quantile(beside, 0.9);
}

}  // namespace truemap
