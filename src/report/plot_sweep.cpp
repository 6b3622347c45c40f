#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <variant>
#include <vector>

#include "base/run.hpp"
#include "report/figures.hpp"
#include "report/legend.hpp"
#include "report/map_panel.hpp"
#include "report/tradeoff_charts.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

using namespace svg;

constexpr double kInsetGap = 8;
constexpr double kRowTitleWidth = 22;
constexpr std::size_t kInsetsAcross = 6;
constexpr double kChartsTop = 44;
constexpr double kChartsHeight = 330;
constexpr double kSideChartsX = 668;

std::vector<Inset> pick_insets(const Series& sweep) {
  const auto* middle = &*std::ranges::min_element(sweep.maps, {}, [](const CheckedMap& entry) {
    return std::abs(entry.tradeoff.value_or(2) - 0.5);
  });
  std::vector<Inset> insets;
  for (const CheckedMap& entry : sweep.maps) {
    if (!entry.tradeoff) {
      insets.push_back({&entry, entry.method, false});
      continue;
    }
    const bool suggested = &entry == &sweep.maps[*sweep.suggested];
    const bool is_end = entry.tradeoff == 0 || entry.tradeoff == 1;
    if (!suggested && !is_end && &entry != middle) continue;
    std::string title = fmt::format("λ = {:.3g}", *entry.tradeoff);
    if (suggested) {
      title += ", suggested";
    } else if (entry.tradeoff == 0 && entry.method == "local-mds") {
      title += " (CCA)";
    }
    insets.push_back({&entry, title, suggested});
  }
  return insets;
}

// Data of three columns as seen from above and to one side, farthest row first.
Matrix oblique_view(const Data& data) {
  constexpr std::size_t kMostRows = 3000;
  constexpr double kTurn = 0.4;
  constexpr double kTilt = 0.6;
  std::vector<std::array<double, 3>> rows;
  const std::size_t stride = 1 + data.size() / kMostRows;
  std::visit(
      [&](const auto& view) {
        if constexpr (requires { view(0, 0); }) {
          for (std::size_t r = 0; view.cols == 3 && r < view.rows; r += stride) {
            const double across = view(r, 0) * std::cos(kTurn) - view(r, 1) * std::sin(kTurn);
            const double away = view(r, 0) * std::sin(kTurn) + view(r, 1) * std::cos(kTurn);
            rows.push_back({across, view(r, 2) * std::cos(kTilt) + away * std::sin(kTilt),
                            view(r, 2) * std::sin(kTilt) - away * std::cos(kTilt)});
          }
        }
      },
      data.values());
  std::ranges::sort(rows, {}, [](const auto& row) { return row[2]; });
  Matrix seen(rows.size(), 3);
  for (std::size_t r = 0; r < rows.size(); ++r) std::ranges::copy(rows[r], seen.row(r).begin());
  return seen;
}

void draw_data(Canvas& canvas, const Box& box, const Matrix& seen) {
  canvas.rectangle(box, kEmptySpace);
  canvas.text({box.x + 6, box.y + 14}, "The data", {.size = 12, .bold = true});
  const std::vector<Point> points =
      fit_into(seen, Box{box.x, box.y + 8, box.width, box.height - 8}.inset(10)).points;
  const double width =
      std::clamp(1.05 * box.width / std::sqrt(static_cast<double>(points.size())), 3.0, 8.0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double nearness = static_cast<double>(i) / static_cast<double>(points.size());
    canvas.circle(points[i], std::round(5 * width) / 10, gray_color(0.75 * (1 - nearness)),
                  {kInk, 0.3});
  }
}

void draw_charts(Canvas& canvas, const Data& data, const Series& sweep,
                 std::span<const Inset> insets) {
  const Box stresses{kMargin + 56, kChartsTop, 520, kChartsHeight};
  const Box scores{kSideChartsX, kChartsTop, kPageWidth - kMargin - kSideChartsX, kChartsHeight};
  canvas.text({stresses.x, kChartsTop - 10},
              "Tears against false neighbours, as λ goes from 0 to 1", kHeading);
  const std::optional<Box> room = draw_stress_chart(canvas, stresses, sweep, insets);
  canvas.text({scores.x, kChartsTop - 10}, "The same maps, judged by ranks", kHeading);

  const Matrix seen = data.metric() == Metric::Precomputed ? Matrix() : oblique_view(data);
  draw_score_chart(canvas, scores, sweep);
  if (room && seen.rows > 0) draw_data(canvas, *room, seen);
}

// Returns the bottom.
double draw_inset(Canvas& canvas, const Box& box, const Inset& inset, double scale, bool first) {
  const Diagnosis& found = inset.entry->diagnosis;
  double top = draw_inset_title(canvas, box, inset.title, found, inset.suggested);
  const auto next_row = [&](std::string_view title) {
    if (first) {
      canvas.text({box.x - 8, top + box.width / 2}, title,
                  {.size = 12, .anchor = Anchor::Middle, .upright = true});
    }
    return Point{box.x, std::exchange(top, top + box.width + kInsetGap)};
  };
  const MapPanel panel(inset.entry->coordinates, box.width);
  panel.draw_faults(canvas, next_row("Tears and false neighbours"), found.points);
  panel.draw_pressure(canvas, next_row("Tear pressure"), found.points.tear_pressure, scale);
  panel.draw_pressure(canvas, next_row("False-neighbour pressure"),
                      found.points.false_neighbor_pressure, scale);
  return top;
}

std::string caption(const Data& data, const Series& sweep) {
  const CheckedMap& best = sweep.maps[*sweep.suggested];
  const auto [least, most] = std::ranges::minmax_element(
      sweep.maps, {}, [](const CheckedMap& entry) { return entry.diagnosis.scale; });
  std::string scale = number_text(least->diagnosis.scale);
  if (const std::string highest = number_text(most->diagnosis.scale); highest != scale) {
    scale += " to " + highest;
  }
  return fmt::format(
      "{} on {} points; σ = {}, scale {}. Trustworthiness (T), continuity (C) and neighbours kept "
      "are for the {} nearest neighbours. The suggested λ has {}.{}{}",
      best.method, data.size(), number_text(best.diagnosis.sigma), scale, best.diagnosis.k,
      kSuggestionRule, drawing_note(data.size(), best.coordinates.cols),
      best.diagnosis.estimated ? " All scores, stresses and colours are estimates." : "");
}

}  // namespace

std::string draw_sweep(const Data& data, const Series& sweep, const RunOptions& run) {
  const std::vector<Inset> insets = pick_insets(sweep);
  std::vector<const Diagnosis*> diagnoses;
  diagnoses.reserve(insets.size());
  for (const Inset& inset : insets) diagnoses.push_back(&inset.entry->diagnosis);
  const double scale = pressure_scale(diagnoses);

  Canvas canvas;
  draw_charts(canvas, data, sweep, insets);

  Run progress(run);
  progress.begin("Drawing");
  const std::size_t across = std::clamp<std::size_t>(insets.size(), 4, kInsetsAcross);
  const double pitch =
      (kPageWidth - 2 * kMargin - kRowTitleWidth + kInsetGap) / static_cast<double>(across);
  double top = 0;
  double bottom = kChartsTop + kChartsHeight + 40;
  for (std::size_t i = 0; i < insets.size(); ++i) {
    progress.report(static_cast<double>(i) / static_cast<double>(insets.size()));
    const std::size_t column = i % across;
    if (column == 0) top = bottom + kMargin;
    const double left = kMargin + kRowTitleWidth + static_cast<double>(column) * pitch;
    bottom = draw_inset(canvas, {left, top, pitch - kInsetGap, 0}, insets[i], scale, column == 0);
  }
  const double height = draw_legend(canvas, bottom + kInsetGap, scale, caption(data, sweep));
  return canvas.finish(kPageWidth, height, "The trade-off between tears and false neighbours");
}

}  // namespace truemap
