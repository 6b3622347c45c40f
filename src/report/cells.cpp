#include "report/cells.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace truemap::svg {
namespace {

constexpr std::size_t kSpacingNeighbor = 4;
constexpr double kReachInSpacings = 0.85;
constexpr double kMostTimesTypicalReach = 1.7;
constexpr double kLeastReach = 2;
constexpr double kMostReachOfSide = 0.04;

double squared_distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

double nth_smallest(std::vector<double> values, std::size_t n) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(std::min(n, values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

std::vector<double> reaches(std::span<const Point> sites, const Box& bounds) {
  std::vector<double> found;
  std::vector<double> squares(sites.size());
  for (const Point& site : sites) {
    std::ranges::transform(sites, squares.begin(),
                           [&](Point other) { return squared_distance(site, other); });
    found.push_back(kReachInSpacings * std::sqrt(nth_smallest(squares, kSpacingNeighbor)));
  }
  const double most = std::min(kMostTimesTypicalReach * nth_smallest(found, found.size() / 2),
                               kMostReachOfSide * std::min(bounds.width, bounds.height));
  for (double& reach : found) reach = std::max(kLeastReach, std::min(reach, most));
  return found;
}

Polygon disc(Point center, double radius) {
  const int count = 12 + static_cast<int>(radius);
  Polygon corners;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    corners.push_back({center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)});
  }
  return corners;
}

// What is left of a convex polygon behind the line through `edge` that faces `outward`.
Polygon cut(const Polygon& polygon, Point edge, Point outward) {
  const auto beyond = [&](Point p) {
    return (p.x - edge.x) * outward.x + (p.y - edge.y) * outward.y;
  };
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point from = polygon[i];
    const Point to = polygon[(i + 1) % polygon.size()];
    if (beyond(from) <= 0) kept.push_back(from);
    if (beyond(from) * beyond(to) < 0) {
      const double part = beyond(from) / (beyond(from) - beyond(to));
      kept.push_back({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)});
    }
  }
  return kept;
}

}  // namespace

std::vector<Polygon> clipped_cells(std::span<const Point> sites, const Box& bounds) {
  const std::vector<double> reach = reaches(sites, bounds);
  std::vector<Polygon> cells;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const Point site = sites[i];
    Polygon cell = disc(site, reach[i]);
    for (const Point& other : sites) {
      const double square = squared_distance(site, other);
      if (square == 0 || square > 4 * reach[i] * reach[i]) continue;
      cell = cut(cell, {(site.x + other.x) / 2, (site.y + other.y) / 2},
                 {other.x - site.x, other.y - site.y});
    }
    for (const Point outward : {Point{-1, 0}, Point{0, -1}}) {
      cell = cut(cell, {bounds.x, bounds.y}, outward);
    }
    for (const Point outward : {Point{1, 0}, Point{0, 1}}) {
      cell = cut(cell, {bounds.right(), bounds.bottom()}, outward);
    }
    cells.push_back(std::move(cell));
  }
  return cells;
}

}  // namespace truemap::svg
