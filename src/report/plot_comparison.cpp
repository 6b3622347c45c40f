#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/run.hpp"
#include "report/chart.hpp"
#include "report/figures.hpp"
#include "report/labels.hpp"
#include "report/legend.hpp"
#include "report/map_panel.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

using namespace svg;

constexpr Box kPlane{kMargin + 56, 44, kPageWidth - 2 * kMargin - 56, 440};
constexpr std::size_t kMapsAcross = 5;
constexpr double kMapGap = 10;

void draw_plane(Canvas& canvas, std::span<const CheckedMap> entries) {
  constexpr double kRadius = 4.5;
  constexpr double kLogarithmicFrom = 10;
  std::vector<double> falseness;
  std::vector<double> tears;
  for (const CheckedMap& entry : entries) {
    falseness.push_back(1 - entry.diagnosis.trustworthiness);
    tears.push_back(1 - entry.diagnosis.continuity);
  }
  const Chart chart{
      kPlane, fault_axis("False neighbours: 1 − trustworthiness", falseness, kLogarithmicFrom),
      fault_axis("Tears: 1 − continuity", tears, kLogarithmicFrom)};
  canvas.text({kPlane.x, kPlane.y - 10},
              "Tears against false neighbours: the best maps lie at the bottom left", kHeading);
  chart.draw_axes(canvas);

  Labels labels(kPlane.inset(2));
  for (std::size_t i = entries.size(); i-- > 0;) {
    const Point at = chart.at(falseness[i], tears[i]);
    canvas.circle(at, kRadius, i == 0 ? kOrange : kBlue, {kWhite, 1});
    labels.avoid(at, kRadius + 2);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    labels.on(canvas, chart.at(falseness[i], tears[i]), entries[i].name,
              {.size = 12, .color = i == 0 ? kOrange : kInk, .bold = i == 0, .halo = true});
  }
}

std::string describe_comparison(const Data& data, const Series& comparison) {
  const CheckedMap& best = comparison.maps.front();
  std::vector<std::string_view> failed;
  failed.reserve(comparison.failures->size());
  for (const Failure& failure : *comparison.failures) failed.emplace_back(failure.method);
  return fmt::format(
      "{} points. Trustworthiness (T), continuity (C) and neighbours kept are for the {} nearest "
      "neighbours. The first map has {}.{}{}{}",
      data.size(), best.diagnosis.k, kSuggestionRule,
      failed.empty() ? "" : fmt::format(" No map came from {}.", fmt::join(failed, ", ")),
      drawing_note(data.size(), best.coordinates.cols),
      best.diagnosis.estimated ? " All scores and colours are estimates." : "");
}

}  // namespace

std::string draw_ranking(const Data& data, const Series& comparison, const RunOptions& run) {
  const std::vector<CheckedMap>& entries = comparison.maps;
  Canvas canvas;
  draw_plane(canvas, entries);

  Run progress(run);
  progress.begin("Drawing");
  const double pitch = (kPageWidth - 2 * kMargin + kMapGap) / kMapsAcross;
  Box box{0, 0, pitch - kMapGap, 0};
  double bottom = kPlane.bottom() + 36;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    progress.report(static_cast<double>(i) / static_cast<double>(entries.size()));
    const CheckedMap& entry = entries[i];
    if (i % kMapsAcross == 0) box.y = bottom + 24;
    box.x = kMargin + static_cast<double>(i % kMapsAcross) * pitch;
    const double top = draw_inset_title(canvas, box, fmt::format("{}. {}", i + 1, entry.name),
                                        entry.diagnosis, i == 0);
    MapPanel(entry.coordinates, box.width)
        .draw_faults(canvas, {box.x, top}, entry.diagnosis.points);
    bottom = top + box.width;
  }
  const double height =
      draw_legend(canvas, bottom + kMapGap, std::nullopt, describe_comparison(data, comparison));
  return canvas.finish(kPageWidth, height, "The methods, ranked by tears and false neighbours");
}

}  // namespace truemap
