#include "report/map_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/random.hpp"
#include "report/labels.hpp"
#include "truemap/verdict.hpp"

namespace truemap::svg {
namespace {

constexpr std::size_t kMostCells = 3000;
constexpr double kMarginOfSide = 0.06;
constexpr std::size_t kPointsForEachStray = 200;
constexpr double kStraysFrom = 1.6;
constexpr double kCellPitch = 0.2;
constexpr double kDotPitch = 2;
constexpr double kLargeSide = 300;
constexpr std::size_t kMostIds = 60;
constexpr std::size_t kMostGroups = 12;
constexpr std::size_t kMostIslands = 30;
constexpr std::size_t kGroupSample = 200;

// Few distinct colours make few paths. These steps are too fine to see.
double stepped(double level) { return std::round(level * 32) / 32; }

Point moved(Point point, Point by) { return {point.x + by.x, point.y + by.y}; }

Color darkened(Color color) {
  const auto darken = [](std::uint8_t channel) { return static_cast<std::uint8_t>(channel * 0.8); };
  return {darken(color.red), darken(color.green), darken(color.blue)};
}

// Lightest first, so that faults are drawn on top.
struct LighterFirst {
  static auto key(Color c) { return std::tuple(c.red + c.green + c.blue, c.red, c.green); }
  bool operator()(Color a, Color b) const { return key(a) > key(b); }
};

using Groups = std::map<std::string_view, std::vector<Point>>;

Groups few_groups(const Annotations& annotations, std::span<const Point> points) {
  for (const LabelColumn& column : annotations.labels) {
    if (column.values.size() != points.size()) continue;
    Groups groups;
    for (std::size_t row = 0; row < points.size() && groups.size() <= kMostGroups; ++row) {
      if (!column.values[row].empty()) groups[column.values[row]].push_back(points[row]);
    }
    if (groups.size() > 1 && groups.size() <= kMostGroups) return groups;
  }
  return {};
}

// The root keeps a group that is torn in two from being named in the gap, or on a straggler.
Point densest(const std::vector<Point>& points) {
  std::vector<Point> sample;
  const std::size_t stride = 1 + points.size() / kGroupSample;
  for (std::size_t i = 0; i < points.size(); i += stride) sample.push_back(points[i]);
  return std::ranges::min(sample, {}, [&](Point candidate) {
    double sum = 0;
    for (const Point& p : sample)
      sum += std::sqrt(std::hypot(p.x - candidate.x, p.y - candidate.y));
    return sum;
  });
}

// The box around the points, but for the `spared` outermost on each side.
Box extent(std::vector<Point> points, std::size_t spared) {
  const auto ranked = [&](double Point::* axis, std::size_t rank) {
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(rank), {}, axis);
    return points[rank].*axis;
  };
  const std::size_t last = points.size() - 1 - spared;
  const Point corner{ranked(&Point::x, spared), ranked(&Point::y, spared)};
  return {corner.x, corner.y, ranked(&Point::x, last) - corner.x,
          ranked(&Point::y, last) - corner.y};
}

double longer_side(const Box& box) { return std::max(box.width, box.height); }

Box view_of(const std::vector<Point>& points) {
  const Box all = extent(points, 0);
  const Box bulk = extent(points, points.size() / kPointsForEachStray);
  const double side = longer_side(bulk);
  return side > 0 && longer_side(all) > kStraysFrom * side ? bulk.inset(-side / 10) : all;
}

}  // namespace

Fit fit_into(const Matrix& map, const Box& box) {
  Fit fit{std::vector<Point>(map.rows)};
  for (std::size_t row = 0; row < map.rows; ++row) {
    fit.points[row] = {map(row, 0), map.cols > 1 ? -map(row, 1) : 0};
  }
  const Box view = view_of(fit.points);
  const double units = std::max(view.width / box.width, view.height / box.height);
  Random jitter(0);
  for (Index row = 0; row < map.rows; ++row) {
    Point& point = fit.points[row];
    Point offset;
    if (units > 0)
      offset = {(point.x - view.center().x) / units, (point.y - view.center().y) / units};
    const double times_too_far =
        2 * std::max(std::abs(offset.x) / box.width, std::abs(offset.y) / box.height);
    if (times_too_far > 1.001) {
      offset = {offset.x / times_too_far, offset.y / times_too_far};
      fit.strays.push_back(row);
    }
    if (map.cols == 1) offset.y += (jitter.uniform() - 0.5) * box.height / 3;
    point = moved(box.center(), offset);
  }
  return fit;
}

std::string drawing_note(std::size_t rows, std::size_t dimensions) {
  std::string note;
  if (dimensions == 1) note = " A map of one axis is spread vertically at random.";
  if (dimensions > 2) {
    note =
        fmt::format(" A map of {} axes is scored on all and drawn by its first two.", dimensions);
  }
  if (rows > kMostCells) note += " Points that share a spot are drawn as their mean.";
  return note;
}

MapPanel::MapPanel(const Matrix& map, double side)
    : side_(side), fit_(fit_into(map, Box{0, 0, side, side}.inset(kMarginOfSide * side))) {
  const bool as_cells = map.cols == 2 && map.rows <= kMostCells;
  const double pitch = map.rows <= kMostCells ? kCellPitch : kDotPitch;
  std::unordered_map<long, Index> mark_at;
  for (const Point& point : fit_.points) {
    const long spot =
        std::lround(point.x / pitch) * std::lround(side / pitch) + std::lround(point.y / pitch);
    const auto [entry, is_new] = mark_at.try_emplace(spot, static_cast<Index>(marks_.size()));
    if (is_new) marks_.push_back(point);
    mark_of_point_.push_back(entry->second);
  }
  if (as_cells) cells_ = clipped_cells(marks_, Box{0, 0, side, side}.inset(1));
}

std::vector<double> MapPanel::mean_by_mark(std::span<const double> values) const {
  std::vector<double> means(marks_.size());
  std::vector<double> counts(marks_.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    const Index mark = mark_of_point_[row];
    means[mark] += (values[row] - means[mark]) / ++counts[mark];
  }
  return means;
}

void MapPanel::draw_faults(Canvas& canvas, Point corner, const PointScores& scores,
                           double range) const {
  const std::vector<double> trustworthiness = mean_by_mark(scores.trustworthiness);
  const std::vector<double> continuity = mean_by_mark(scores.continuity);
  std::vector<Color> colors(marks_.size());
  for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
    colors[mark] = two_way_color(stepped(fault_level(trustworthiness[mark], range)),
                                 stepped(fault_level(continuity[mark], range)));
  }
  draw(canvas, corner, colors);
}

void MapPanel::draw_pressure(Canvas& canvas, Point corner, std::span<const double> pressures,
                             double scale) const {
  std::vector<Color> colors;
  for (const double pressure : mean_by_mark(pressures)) {
    colors.push_back(gray_color(stepped(pressure_level(pressure, scale))));
  }
  draw(canvas, corner, colors);
}

void MapPanel::draw(Canvas& canvas, Point corner, std::span<const Color> colors) const {
  canvas.rectangle({corner.x, corner.y, side_, side_}, kEmptySpace);
  std::map<Color, std::string, LighterFirst> paths;
  for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
    Polygon shape = cells_.empty() ? Polygon{marks_[mark]} : cells_[mark];
    for (Point& point : shape) point = moved(point, corner);
    paths[colors[mark]] += cells_.empty() ? dot_path(shape[0]) : polygon_path(shape);
  }
  const double spacing = side_ / std::sqrt(static_cast<double>(fit_.points.size()));
  const double dot_width = std::clamp(0.75 * spacing, 1.5 * kDotPitch, 8.0);
  for (const auto& [color, path] : paths) {
    if (!cells_.empty()) {
      canvas.fill(path, color, {darkened(color), std::clamp(spacing / 30, 0.2, 0.7)});
      continue;
    }
    if (fit_.points.size() <= kMostCells) canvas.stroke(path, {darkened(color), dot_width + 0.8});
    canvas.stroke(path, {color, dot_width});
  }
  draw_strays(canvas, corner);
}

void MapPanel::draw_strays(Canvas& canvas, Point corner) const {
  if (fit_.strays.empty()) return;
  const Box panel{corner.x, corner.y, side_, side_};
  std::set<Index> marks;
  for (const Index row : fit_.strays) marks.insert(mark_of_point_[row]);
  Labels labels(panel);
  for (const Index mark : marks) {
    const Point from = moved(marks_[mark], corner);
    const Point way{from.x - panel.center().x, from.y - panel.center().y};
    const double unit = 3 / std::hypot(way.x, way.y);
    const auto at = [&](double ahead, double aside) {
      return moved(
          from, {unit * (ahead * way.x - aside * way.y), unit * (ahead * way.y + aside * way.x)});
    };
    canvas.stroke(line_path(Polygon{at(1.8, -1), at(2.8, 0), at(1.8, 1)}), {kOrange, 1.5});
    labels.avoid(from, 10);
  }
  const std::size_t count = fit_.strays.size();
  labels.on(canvas, {corner.x + 64, panel.bottom() - 8},
            fmt::format("{} far point{} at the edge", count, count == 1 ? "" : "s"),
            {.size = 10, .color = kOrange});
}

void MapPanel::draw_findings(Canvas& canvas, Point corner,
                             std::span<const Finding> findings) const {
  const double width = side_ > kLargeSide ? 2 : 1.2;
  const auto at = [&](Index row) { return moved(fit_.points[row], corner); };
  for (const Finding& finding : findings) {
    for (const auto& [from, to] : finding.joins) {
      for (const Index end : {from, to})
        canvas.circle(at(end), 1.6 * width, kOrange, {kWhite, 0.6});
      canvas.line(at(from), at(to), {kOrange, width});
    }
    for (const Index row : finding.marked) canvas.ring(at(row), 2 * width, {kOrange, 0.65 * width});
  }
}

void MapPanel::draw_names(Canvas& canvas, Point corner, const Annotations& annotations,
                          const Clustering* clustering) const {
  Labels labels({corner.x, corner.y, side_, side_});
  const std::vector<std::string>& ids = annotations.ids;
  if (side_ > kLargeSide && ids.size() == fit_.points.size() && ids.size() <= kMostIds) {
    const Font font{.size = 10, .halo = true};
    for (const Point& point : fit_.points) {
      canvas.circle(moved(point, corner), 1.8, kInk, {kWhite, 0.6});
      labels.avoid(moved(point, corner), 2);
    }
    const std::vector<std::string> texts = shorten(ids, font.size, side_ / 5);
    for (std::size_t row = 0; row < ids.size(); ++row)
      labels.on(canvas, moved(fit_.points[row], corner), texts[row], font);
    return;
  }
  const Font font{.size = side_ > kLargeSide ? 15.0 : 11.0, .bold = true, .halo = true};
  const Groups groups = few_groups(annotations, fit_.points);
  std::vector<std::string> names;
  for (const auto& [name, points] : groups) names.emplace_back(name);
  names = shorten(names, font.size, side_ / 3);
  for (std::size_t place = 0; const auto& [name, points] : groups)
    labels.on(canvas, moved(densest(points), corner), names[place++], font);
  if (clustering == nullptr || clustering->islands.size() < 2) return;
  std::vector<std::vector<Point>> islands(std::min(clustering->islands.size(), kMostIslands));
  for (std::size_t row = 0; row < fit_.points.size(); ++row) {
    const auto island = static_cast<std::size_t>(clustering->island_of[row]);
    if (island < islands.size()) islands[island].push_back(fit_.points[row]);
  }
  for (std::size_t island = 0; island < islands.size(); ++island) {
    // A small island would vanish under its number.
    const Point at = moved(densest(islands[island]), corner);
    labels.avoid(at, 4);
    labels.on(canvas, at, fmt::format("#{}", island),
              {.size = font.size - 3, .color = kBlue, .halo = true});
  }
}

double draw_inset_title(Canvas& canvas, const Box& box, std::string_view title,
                        const Diagnosis& found, bool is_best) {
  const double middle = box.center().x;
  const std::string_view about = found.estimated ? "≈" : "";
  canvas.text({middle, box.y}, title,
              {.color = is_best ? kOrange : kInk, .anchor = Anchor::Middle, .bold = true});
  canvas.text(
      {middle, box.y + 15},
      fmt::format("T {0}{1}, C {0}{2}, kept {0}{3}", about, score_text(found.trustworthiness),
                  score_text(found.continuity), percent_text(found.neighbors_kept)),
      {.size = std::min(11.0, std::floor(box.width / 15)),
       .color = kFaintInk,
       .anchor = Anchor::Middle});
  return box.y + 22;
}

}  // namespace truemap::svg
