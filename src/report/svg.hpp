#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "truemap/colors.hpp"

namespace truemap::svg {

inline constexpr Color kWhite{255, 255, 255};
inline constexpr Color kInk{28, 32, 38};
inline constexpr Color kFaintInk{88, 96, 106};
inline constexpr Color kRule{226, 229, 233};
inline constexpr Color kBlue{24, 84, 150};
inline constexpr Color kOrange{204, 92, 10};

/// On the page, where y runs downwards.
struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  Box inset(double by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
};

enum class Anchor { Start, Middle, End };

struct Font {
  double size = 13;
  Color color = kInk;
  Anchor anchor = Anchor::Start;
  bool bold = false;
  bool halo = false;     ///< A white outline, for text over a picture.
  bool upright = false;  ///< Turned to read from bottom to top.
};

struct Pen {
  Color color = kInk;
  double width = 1;
  bool dashed = false;
};

/// A generous guess, since the reader's machine picks the typeface.
double text_width(std::string_view text, double size);
/// Each name within `width`, and still told from the others.
std::vector<std::string> shorten(const std::vector<std::string>& names, double size, double width);

/// Path data for a line through the points, or for the polygon that they bound.
std::string line_path(std::span<const Point> points);
std::string polygon_path(std::span<const Point> corners);
/// Path data that a pen draws as a dot of its own width.
std::string dot_path(Point at);

/// A figure in plain SVG 1.1, with no styles or scripts, so that any editor opens it.
class Canvas {
 public:
  /// `at` is on the baseline. Any text is safe.
  void text(Point at, std::string_view text, const Font& font = {});
  /// Wraps `text` at spaces. Returns the baseline that follows its last line.
  double paragraph(Point at, double width, std::string_view text, const Font& font = {});
  void rectangle(const Box& box, Color fill);
  void frame(const Box& box, const Pen& pen);
  void line(Point from, Point to, const Pen& pen);
  void circle(Point at, double radius, Color fill, const Pen& outline);
  void ring(Point at, double radius, const Pen& pen);
  void stroke(std::string_view path, const Pen& pen);
  void fill(std::string_view path, Color fill, const Pen& outline);

  std::string finish(double width, double height, std::string_view title) const;

 private:
  std::string body_;
};

}  // namespace truemap::svg
