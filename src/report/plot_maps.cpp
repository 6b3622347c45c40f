#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "report/chart.hpp"
#include "report/figures.hpp"
#include "report/legend.hpp"
#include "report/map_panel.hpp"
#include "truemap/inspect.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

using namespace svg;

constexpr double kGap = 14;
constexpr double kContentWidth = kPageWidth - 2 * kMargin;
constexpr double kTitleHeight = 22;
constexpr double kHeadingSize = 17;

// Where one map's four panels go.
struct Layout {
  Box faults;
  Box tears;
  Box false_neighbors;
  Box shepard;
};

Layout large_layout(double top) {
  constexpr double kLarge = 520;
  constexpr double kSmall = (kContentWidth - kLarge - 2 * kGap) / 2;
  const Box tears{kMargin + kLarge + kGap, top, kSmall, kSmall};
  const double below = kSmall + kTitleHeight + kGap;
  return {{kMargin, top, kLarge, kLarge},
          tears,
          {tears.right() + kGap, top, kSmall, kSmall},
          {tears.x, top + below, 2 * kSmall + kGap, kLarge - below}};
}

Layout row_layout(double top) {
  constexpr double kSide = (kContentWidth - 3 * kGap) / 4;
  const auto cell = [&](int i) { return Box{kMargin + i * (kSide + kGap), top, kSide, kSide}; };
  return {cell(0), cell(1), cell(2), cell(3)};
}

Color density_color(double level) {
  const auto between = [&](double light, double dark) {
    return static_cast<std::uint8_t>(std::lerp(light, dark, level));
  };
  return {between(200, 8), between(220, 48), between(240, 107)};
}

void draw_density(Canvas& canvas, const Chart& chart, const DistancePairs& pairs, double scale) {
  constexpr double kBinSide = 4;
  constexpr int kShades = 16;
  const int across = static_cast<int>(chart.box.width / kBinSide);
  const int up = static_cast<int>(chart.box.height / kBinSide);
  std::map<std::pair<int, int>, double> counts;
  double most = 1;
  for (std::size_t i = 0; i < pairs.in_data.size(); ++i) {
    const auto column = static_cast<int>(across * chart.x.fraction(pairs.in_data[i]));
    const auto row = static_cast<int>(up * chart.y.fraction(scale * pairs.in_map[i]));
    most = std::max(most, ++counts[{column, row}]);
  }
  const double width = chart.box.width / across;
  const double height = chart.box.height / up;
  std::map<long, std::string> paths;
  for (const auto& [bin, count] : counts) {
    const Box box{chart.box.x + bin.first * width, chart.box.bottom() - (bin.second + 1) * height,
                  width, height};
    paths[std::lround(kShades * std::sqrt(count / most))] += polygon_path(Polygon{
        {box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}});
  }
  for (const auto& [shade, path] : paths) {
    const Color color = density_color(static_cast<double>(shade) / kShades);
    canvas.fill(path, color, {color, 0.3});
  }
}

double axis_end(const std::vector<double>& values, double scale) {
  const double most = values.empty() ? 0 : scale * std::ranges::max(values);
  return most > 0 ? 1.03 * most : 1;
}

void draw_shepard(Canvas& canvas, const Box& area, const DistancePairs& pairs, double scale) {
  canvas.text({area.x, area.y - 7},
              pairs.sampled ? "Distances, of a sample of pairs" : "Distances, of all pairs");
  const Chart chart{{area.x + 50, area.y, area.width - 50, area.height - 34},
                    {"in the data", 0, axis_end(pairs.in_data, 1)},
                    {"in the map × scale", 0, axis_end(pairs.in_map, scale)}};
  chart.draw_axes(canvas);
  draw_density(canvas, chart, pairs, scale);
  const double end = std::min(chart.x.high, chart.y.high);
  canvas.line(chart.at(0, 0), chart.at(end, end), {kOrange, 1.3, true});
}

/// In the room that the longest headline leaves.
std::vector<std::string> heading_names(std::span<const CheckedMap> maps) {
  std::vector<std::string> names;
  double room = kContentWidth;
  for (const CheckedMap& map : maps) {
    names.push_back(map.name);
    room = std::min(room, kContentWidth - text_width(map_verdict(map).headline, kHeadingSize) - 21);
  }
  return shorten(names, kHeadingSize, std::max(room, kContentWidth / 5));
}

void draw_heading(Canvas& canvas, double top, const CheckedMap& map, std::string_view name) {
  const Diagnosis& found = map.diagnosis;
  const double room = kContentWidth - text_width(name, kHeadingSize) - 20;
  const std::string headline = shorten({map_verdict(map).headline}, kHeadingSize, room)[0];
  canvas.text({kMargin, top + 14}, fmt::format("{}: {}", name, headline),
              {.size = kHeadingSize, .bold = true});
  const std::string_view about = found.estimated ? "≈ " : "";
  canvas.text({kMargin, top + 34},
              fmt::format("Trustworthiness {0}{1}, continuity {0}{2}, neighbours kept {0}{3}, "
                          "rank correlation of distances {4}{5:.2f}, scale {0}{6}",
                          about, score_text(found.trustworthiness), score_text(found.continuity),
                          percent_text(found.neighbors_kept), found.sampled_pairs > 0 ? "≈ " : "",
                          found.distance_spearman, number_text(found.scale)),
              {.color = kFaintInk});
}

/// Returns their bottom.
double list_findings(Canvas& canvas, double top, const Findings& findings) {
  constexpr std::size_t kListed = 4;
  double baseline = canvas.paragraph({kMargin, top + 12}, kContentWidth, findings.overview);
  for (const Finding& finding :
       std::span(findings.list()).first(std::min(kListed, findings.list().size()))) {
    canvas.circle({kMargin + 5, baseline - 4.5}, 3.5, is_fault(finding.kind) ? kOrange : kBlue,
                  {kWhite, 0.5});
    baseline = canvas.paragraph({kMargin + 16, baseline}, kContentWidth - 16, finding.text);
  }
  return baseline - 8;
}

void draw_panels(Canvas& canvas, const Layout& layout, const CheckedMap& map,
                 const Annotations& annotations, double scale, double fault_range) {
  const PointScores& points = map.diagnosis.points;
  const auto titled = [&](const Box& box, std::string_view title) {
    canvas.text({box.x, box.y - 7}, title);
    return Point{box.x, box.y};
  };
  const MapPanel large(map.coordinates, layout.faults.width);
  const Point corner = titled(layout.faults, "Tears and false neighbours");
  large.draw_faults(canvas, corner, points, fault_range);
  if (map.findings) large.draw_findings(canvas, corner, map.findings->list());
  large.draw_names(canvas, corner, annotations, map.findings ? &map.findings->clustering : nullptr);

  const MapPanel small(map.coordinates, layout.tears.width);
  small.draw_pressure(canvas, titled(layout.tears, "Tear pressure"), points.tear_pressure, scale);
  small.draw_pressure(canvas, titled(layout.false_neighbors, "False-neighbour pressure"),
                      points.false_neighbor_pressure, scale);
}

std::string caption(const Data& data, std::span<const CheckedMap> maps) {
  const Diagnosis& first = maps[0].diagnosis;
  std::string text = fmt::format(
      "{} points, each judged by its {} nearest neighbours; σ = {}. Pairs on the dashed line keep "
      "their distance, and darker blue is more pairs.",
      data.size(), first.k, number_text(first.sigma));
  const auto add_once = [&](std::string_view sentence) {
    if (text.find(sentence) == std::string::npos) text += sentence;
  };
  for (const CheckedMap& map : maps) {
    for (const Finding& finding :
         map.findings ? std::span(map.findings->list()) : std::span<const Finding>()) {
      if (!finding.joins.empty()) add_once(" An orange line joins parts that belong together.");
      if (!finding.marked.empty()) add_once(" Orange rings mark some points of a hidden cluster.");
    }
    if (map.findings && map.findings->clustering.islands.size() > 1)
      add_once(" Islands have their numbers in blue.");
    add_once(drawing_note(data.size(), map.coordinates.cols));
    if (map.diagnosis.estimated) add_once(" The points' scores and pressures are estimates.");
    if (map.diagnosis.estimated || map.diagnosis.sampled_pairs > 0) {
      add_once(" ≈ marks an estimate.");
    }
  }
  return text;
}

}  // namespace

std::string draw_maps(const Data& data, std::span<const CheckedMap> maps,
                      const Annotations& annotations, const RunOptions& run) {
  std::vector<const Diagnosis*> diagnoses;
  for (const CheckedMap& map : maps) diagnoses.push_back(&map.diagnosis);
  const double scale = pressure_scale(diagnoses);
  const double fault_range = fitted_fault_range(diagnoses);

  Canvas canvas;
  double top = kMargin;
  const std::vector<std::string> names = heading_names(maps);
  for (std::size_t place = 0; const CheckedMap& map : maps) {
    draw_heading(canvas, top, map, names[place++]);
    top += 44;
    if (map.findings) top = list_findings(canvas, top, *map.findings);
    const Layout layout = (maps.size() == 1 ? large_layout : row_layout)(top + kTitleHeight);
    draw_panels(canvas, layout, map, annotations, scale, fault_range);
    draw_shepard(canvas, layout.shepard, distance_pairs(data, map.coordinates, run),
                 map.diagnosis.scale);
    top = layout.faults.bottom() + kMargin;
  }
  const double height = draw_legend(canvas, top, scale, caption(data, maps), fault_range);
  return canvas.finish(kPageWidth, height, "False neighbours and tears");
}

}  // namespace truemap
