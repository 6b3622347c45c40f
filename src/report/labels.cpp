#include "report/labels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace truemap::svg {
namespace {

constexpr double kStep = 3;
constexpr int kRings = 100;
constexpr int kDirections = 16;
constexpr double kTypicalGap = 14;

}  // namespace

void Labels::avoid(Point at, double radius) {
  taken_.push_back(Box{at.x, at.y, 0, 0}.inset(-radius));
}

void Labels::avoid_line(Point from, Point to) {
  const int steps = 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / kStep);
  for (int i = 0; i <= steps; ++i) {
    const double part = static_cast<double>(i) / steps;
    avoid({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)}, 1);
  }
}

bool Labels::is_free(const Box& box) const {
  const bool inside = box.x >= bounds_.x && box.right() <= bounds_.right() && box.y >= bounds_.y &&
                      box.bottom() <= bounds_.bottom();
  return inside && std::ranges::none_of(taken_, [&](const Box& other) {
           return box.x < other.right() && other.x < box.right() && box.y < other.bottom() &&
                  other.y < box.bottom();
         });
}

Box Labels::nearest_free(Point at, double width, double height) const {
  const Box centered{at.x - width / 2, at.y - height / 2, width, height};
  for (int ring = 0; ring < kRings; ++ring) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const double angle = 2 * std::numbers::pi * direction / kDirections;
      // The rings have the label's own shape, so that its edge is equally far all round.
      Box box = centered;
      box.x += ring * kStep * std::cos(angle) * (width + height) / (2 * height + 2 * kTypicalGap);
      box.y -= ring * kStep * std::sin(angle) * height / (height + kTypicalGap);
      if (is_free(box)) return box;
    }
  }
  return centered;
}

Box Labels::on(Canvas& canvas, Point at, std::string_view text, Font font) {
  const double width = text_width(text, font.size) * (font.bold ? 1.06 : 1) + 4;
  const Box box = nearest_free(at, width, font.size + 3);
  taken_.push_back(box);
  const Point edge{std::clamp(at.x, box.x, box.right()), std::clamp(at.y, box.y, box.bottom())};
  if (std::hypot(edge.x - at.x, edge.y - at.y) > font.size) {
    canvas.line(at, edge, {kFaintInk, 0.7});
    avoid_line(at, edge);
  }
  font.anchor = Anchor::Middle;
  canvas.text({box.center().x, box.center().y + 0.35 * font.size}, text, font);
  return box;
}

}  // namespace truemap::svg
