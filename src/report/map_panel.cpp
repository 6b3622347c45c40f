#include "report/map_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_map>

#include "base/random.hpp"
#include "report/labels.hpp"

namespace truemap::svg {
namespace {

constexpr std::size_t kMostCells = 3000;
constexpr double kMarginOfSide = 0.05;
constexpr double kCellPitch = 0.2;
constexpr double kDotPitch = 2;
constexpr std::size_t kMostGroups = 12;
constexpr std::size_t kGroupSample = 200;

// Few distinct colours make few paths. These steps are too fine to see.
double stepped(double level) { return std::round(level * 32) / 32; }

Point moved(Point point, Point by) { return {point.x + by.x, point.y + by.y}; }

Color darkened(Color color) {
  const auto darken = [](std::uint8_t channel) { return static_cast<std::uint8_t>(channel * 0.8); };
  return {darken(color.red), darken(color.green), darken(color.blue)};
}

// Lightest first, so that faults are drawn on top.
struct Lighter {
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

}  // namespace

std::vector<Point> fit_into(const Matrix& map, const Box& box) {
  std::vector<Point> points(map.rows);
  for (std::size_t row = 0; row < map.rows; ++row) {
    points[row] = {map(row, 0), map.cols > 1 ? -map(row, 1) : 0};
  }
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  const double units = std::max((right.x - left.x) / box.width, (bottom.y - top.y) / box.height);
  Random jitter(0);
  for (Point& point : points) {
    const Point offset{point.x - (left.x + right.x) / 2, point.y - (top.y + bottom.y) / 2};
    point = units > 0 ? moved(box.center(), {offset.x / units, offset.y / units}) : box.center();
    if (map.cols == 1) point.y += (jitter.uniform() - 0.5) * box.height / 3;
  }
  return points;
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
    : side_(side), points_(fit_into(map, Box{0, 0, side, side}.inset(kMarginOfSide * side))) {
  const bool as_cells = map.cols == 2 && map.rows <= kMostCells;
  const double pitch = map.rows <= kMostCells ? kCellPitch : kDotPitch;
  std::unordered_map<long, Index> mark_at;
  for (const Point& point : points_) {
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

void MapPanel::draw_faults(Canvas& canvas, Point corner, const PointScores& scores) const {
  const std::vector<double> trustworthiness = mean_by_mark(scores.trustworthiness);
  const std::vector<double> continuity = mean_by_mark(scores.continuity);
  std::vector<Color> colors(marks_.size());
  for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
    colors[mark] = two_way_color(stepped(fault_level(trustworthiness[mark])),
                                 stepped(fault_level(continuity[mark])));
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
  std::map<Color, std::string, Lighter> paths;
  for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
    Polygon shape = cells_.empty() ? Polygon{marks_[mark]} : cells_[mark];
    for (Point& point : shape) point = moved(point, corner);
    paths[colors[mark]] += cells_.empty() ? dot_path(shape[0]) : polygon_path(shape);
  }
  const double spacing = side_ / std::sqrt(static_cast<double>(points_.size()));
  const double dot_width = std::clamp(spacing / 2, 1.5 * kDotPitch, 8.0);
  for (const auto& [color, path] : paths) {
    if (!cells_.empty()) {
      canvas.fill(path, color, {darkened(color), std::clamp(spacing / 30, 0.2, 0.7)});
      continue;
    }
    if (points_.size() <= kMostCells) canvas.stroke(path, {darkened(color), dot_width + 0.8});
    canvas.stroke(path, {color, dot_width});
  }
}

void MapPanel::draw_groups(Canvas& canvas, Point corner, const Annotations& annotations) const {
  const Font font{.size = side_ > 300 ? 15.0 : 11.0, .bold = true, .halo = true};
  Labels labels({corner.x, corner.y, side_, side_});
  for (const auto& [name, points] : few_groups(annotations, points_)) {
    labels.on(canvas, moved(densest(points), corner), shorten(name, font.size, side_ / 3), font);
  }
}

}  // namespace truemap::svg
