#include "truemap/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include "base/machine.hpp"
#include "base/random.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using std::numbers::pi;
using Point = std::array<double, 3>;

constexpr std::size_t kDefaultBoxCount = 521;
constexpr std::size_t kDefaultCount = 2000;
constexpr double kBytesPerPoint = 80;

struct BoxFace {
  std::string_view name;
  std::size_t axis;  // The coordinate that is constant on this face,
  double at;         // and its value.
};
constexpr std::array<BoxFace, 5> kBoxFaces{
    {{"bottom", 2, 0}, {"left", 0, 0}, {"right", 0, 1}, {"front", 1, 0}, {"back", 1, 1}}};

void append(Matrix& matrix, std::span<const double> row) {
  matrix.values.insert(matrix.values.end(), row.begin(), row.end());
  matrix.cols = row.size();
  ++matrix.rows;
}

// A point on an edge belongs to the first of its faces.
void append_if_on_box(Generated& box, const Point& point) {
  const auto face = std::ranges::find_if(
      kBoxFaces, [&](const BoxFace& each) { return point[each.axis] == each.at; });
  if (face == kBoxFaces.end()) return;
  append(box.points, point);
  box.annotations.labels[0].values.emplace_back(face->name);
}

void fill_box_grid(Generated& box, std::size_t steps) {
  const auto at = [&](std::size_t i) {
    return static_cast<double>(i) / static_cast<double>(steps);
  };
  for (std::size_t z = 0; z <= steps; ++z) {
    for (std::size_t y = 0; y <= steps; ++y) {
      const bool whole_line = z == 0 || y == 0 || y == steps;
      for (std::size_t x = 0; x <= steps; x += whole_line ? 1 : steps) {
        append_if_on_box(box, {at(x), at(y), at(z)});
      }
    }
  }
}

Generated open_box(std::size_t count, Random& random) {
  Generated box;
  box.annotations.labels.push_back({.name = "face"});
  // A grid of s steps an edge has (s + 1)² points on the bottom and 4s² on the walls.
  const auto steps = static_cast<std::size_t>(std::sqrt(static_cast<double>(count) / 5));
  if (((steps + 1) * (steps + 1)) + (4 * steps * steps) == count) {
    fill_box_grid(box, steps);
  }
  while (box.points.rows < count) {
    Point point{random.uniform(), random.uniform(), random.uniform()};
    const BoxFace& face = kBoxFaces[random.below(kBoxFaces.size())];
    point[face.axis] = face.at;
    append_if_on_box(box, point);
  }
  return box;
}

Generated swiss_roll(std::size_t count, Random& random) {
  Generated roll{.chart = Matrix()};
  while (roll.points.rows < count) {
    const double t = pi * (1.5 + 3 * random.uniform());
    const double height = 21 * random.uniform();
    const double arc_length = (t * std::hypot(1.0, t) + std::asinh(t)) / 2;
    append(roll.points, Point{t * std::cos(t), height, t * std::sin(t)});
    append(*roll.chart, std::array{arc_length, height});
  }
  return roll;
}

Generated s_curve(std::size_t count, Random& random) {
  constexpr double kRadius = 10;
  Generated curve{.chart = Matrix()};
  while (curve.points.rows < count) {
    const double t = 3 * pi * (random.uniform() - 0.5);
    const double height = 2 * kRadius * random.uniform();
    const double depth = std::copysign(kRadius, t) * (std::cos(t) - 1);
    append(curve.points, Point{kRadius * std::sin(t), height, depth});
    append(*curve.chart, std::array{kRadius * t, height});
  }
  return curve;
}

Generated sphere(std::size_t count, Random& random) {
  Generated ball;
  while (ball.points.rows < count) {
    const double z = 2 * random.uniform() - 1;
    const double angle = 2 * pi * random.uniform();
    const double radius = std::sqrt(1 - z * z);
    append(ball.points, Point{radius * std::cos(angle), radius * std::sin(angle), z});
  }
  return ball;
}

struct Shape {
  std::string_view name;
  std::size_t default_count;
  Generated (*make)(std::size_t count, Random& random);
};
constexpr std::array<Shape, 4> kShapes{{{"open-box", kDefaultBoxCount, open_box},
                                        {"swiss-roll", kDefaultCount, swiss_roll},
                                        {"s-curve", kDefaultCount, s_curve},
                                        {"sphere", kDefaultCount, sphere}}};

}  // namespace

Generated generate(std::string_view shape, const GenerateOptions& options) {
  const auto found = std::ranges::find(kShapes, shape, &Shape::name);
  if (found == kShapes.end()) {
    throw OptionError(fmt::format(
        "there is no shape '{}': choose open-box, swiss-roll, s-curve or sphere", shape));
  }
  const std::size_t count = options.count.value_or(found->default_count);
  if (count < 3) throw OptionError(fmt::format("the count must be at least 3, not {}", count));
  if (!std::isfinite(options.noise) || options.noise < 0) {
    throw OptionError(fmt::format("noise must be finite and at least 0, not {}", options.noise));
  }
  require_memory(kBytesPerPoint * static_cast<double>(count),
                 fmt::format("a shape of {} points", count));

  Random random(options.seed);
  Generated made = found->make(count, random);
  if (options.noise > 0) {
    for (double& value : made.points.values) value += options.noise * random.normal();
  }
  return made;
}

}  // namespace truemap
