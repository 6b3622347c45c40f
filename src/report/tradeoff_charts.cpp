#include "report/tradeoff_charts.hpp"

#include <algorithm>
#include <vector>

#include "report/chart.hpp"
#include "report/labels.hpp"

namespace truemap::svg {
namespace {

constexpr double kInsetRadius = 5.5;
constexpr double kDotRadius = 2.8;

void draw_curve(Canvas& canvas, Labels& labels, const std::vector<Point>& points, Color color) {
  canvas.stroke(line_path(points), {color, 1.6});
  for (std::size_t i = 0; i < points.size(); ++i) {
    canvas.circle(points[i], kDotRadius, color, {kWhite, 0.6});
    labels.avoid(points[i], kDotRadius + 1);
    if (i > 0) labels.avoid_line(points[i - 1], points[i]);
  }
}

Axis stress_axis(std::string title, const Series& sweep, double Diagnosis::* stress) {
  std::vector<double> values;
  values.reserve(sweep.maps.size());
  for (const CheckedMap& entry : sweep.maps) values.push_back(entry.diagnosis.*stress);
  constexpr double kLogarithmicFrom = 30;
  return fault_axis(std::move(title), values, kLogarithmicFrom);
}

}  // namespace

std::optional<Box> draw_stress_chart(Canvas& canvas, const Box& box, const Series& sweep,
                                     std::span<const Inset> insets) {
  const Chart chart{box,
                    stress_axis("False-neighbour stress", sweep, &Diagnosis::false_neighbor_stress),
                    stress_axis("Tear stress", sweep, &Diagnosis::tear_stress)};
  chart.draw_axes(canvas);
  const auto place = [&](const CheckedMap& entry) {
    return chart.at(entry.diagnosis.false_neighbor_stress, entry.diagnosis.tear_stress);
  };

  Labels labels(box.inset(2));
  std::vector<Point> curve;
  for (const CheckedMap& entry : sweep.maps) {
    if (entry.tradeoff) curve.push_back(place(entry));
  }
  draw_curve(canvas, labels, curve, kBlue);

  const auto color_of = [](const Inset& inset) {
    if (inset.suggested) return kOrange;
    return inset.entry->tradeoff ? kBlue : kInk;
  };
  for (const Inset& inset : insets) {
    const bool on_curve = inset.entry->tradeoff.has_value();
    canvas.circle(place(*inset.entry), kInsetRadius, on_curve ? color_of(inset) : kWhite,
                  {on_curve ? kWhite : kInk, 1.3});
    labels.avoid(place(*inset.entry), kInsetRadius + 2);
  }
  for (const Inset& inset : insets) {
    labels.on(canvas, place(*inset.entry), inset.title,
              {.color = color_of(inset), .bold = true, .halo = true});
  }
  for (const double side : {180, 130}) {
    for (const Box& corner : {Box{box.right() - side - 6, box.y + 6, side, side},
                              Box{box.x + 6, box.bottom() - side - 6, side, side}}) {
      if (labels.is_free(corner)) return corner;
    }
  }
  return std::nullopt;
}

void draw_score_chart(Canvas& canvas, const Box& box, const Series& sweep) {
  std::vector<const CheckedMap*> on_curve;
  double lowest = 0.99;
  for (const CheckedMap& entry : sweep.maps) {
    if (!entry.tradeoff) continue;
    on_curve.push_back(&entry);
    lowest = std::min({lowest, entry.diagnosis.trustworthiness, entry.diagnosis.continuity});
  }
  const double spare = (1 - lowest) / 12;
  const Chart chart{box, {"λ", -0.04, 1.04}, {"Score (1 is perfect)", lowest - spare, 1 + spare}};
  chart.draw_axes(canvas);

  Labels labels(box.inset(2));
  const double suggested = chart.at(*sweep.maps[*sweep.suggested].tradeoff, 1).x;
  canvas.line({suggested, box.y}, {suggested, box.bottom()}, {kOrange, 1.2, true});
  labels.avoid_line({suggested, box.y}, {suggested, box.bottom()});

  // Each curve is named where it is lowest, which is where the two are apart.
  const auto draw_score = [&](double Diagnosis::* score, Color color) {
    std::vector<Point> points;
    points.reserve(on_curve.size());
    for (const CheckedMap* entry : on_curve) {
      points.push_back(chart.at(*entry->tradeoff, entry->diagnosis.*score));
    }
    draw_curve(canvas, labels, points, color);
    return std::ranges::max(points, {}, &Point::y);
  };
  const Color purple = two_way_color(1, 0);
  const Color green = two_way_color(0, 1);
  const Point least_trusted = draw_score(&Diagnosis::trustworthiness, purple);
  const Point most_torn = draw_score(&Diagnosis::continuity, green);
  labels.on(canvas, least_trusted, "trustworthiness", {.size = 12, .color = purple, .halo = true});
  labels.on(canvas, most_torn, "continuity", {.size = 12, .color = green, .halo = true});
}

}  // namespace truemap::svg
