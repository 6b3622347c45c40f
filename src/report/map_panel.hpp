#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/cells.hpp"
#include "report/svg.hpp"
#include "truemap/annotations.hpp"
#include "truemap/check.hpp"
#include "truemap/findings.hpp"

namespace truemap::svg {

/// Behind every map. It is tinted, so that white and grey cells stand out from empty space.
inline constexpr Color kEmptySpace{221, 231, 241};

struct Fit {
  std::vector<Point> points;
  /// The rows that lie so far out that they would shrink the rest. They are put at the edge.
  std::vector<Index> strays;
};

/// Where each row of a map lies in `box`, with one scale on both axes. A map of one dimension is
/// spread vertically, and one of more than two is shown by its first two.
Fit fit_into(const Matrix& map, const Box& box);

/// What a reader must know of how such a map is drawn, in sentences. May be empty.
std::string drawing_note(std::size_t rows, std::size_t dimensions);

/// A small map's name and scores, centred at the top of `box`. Returns where the map can begin.
double draw_inset_title(Canvas& canvas, const Box& box, std::string_view title,
                        const Diagnosis& found, bool is_best);

/// One map at one size, to be drawn in several places and colours.
///
/// Points that share a spot become one mark of their mean level, which bounds the file's size.
class MapPanel {
 public:
  MapPanel(const Matrix& map, double side);

  void draw_faults(Canvas& canvas, Point corner, const PointScores& scores,
                   double range = kDefaultFaultRange) const;
  void draw_pressure(Canvas& canvas, Point corner, std::span<const double> pressures,
                     double scale) const;
  /// Names the points of a large panel by their ids if they are few, or else the groups of the
  /// first label column that has few, each where it is densest. Numbers the islands, if given.
  void draw_names(Canvas& canvas, Point corner, const Annotations& annotations,
                  const Clustering* clustering) const;
  void draw_findings(Canvas& canvas, Point corner, std::span<const Finding> findings) const;

 private:
  std::vector<double> mean_by_mark(std::span<const double> values) const;
  void draw_strays(Canvas& canvas, Point corner) const;
  void draw(Canvas& canvas, Point corner, std::span<const Color> colors) const;

  double side_;
  Fit fit_;
  std::vector<Index> mark_of_point_;
  std::vector<Point> marks_;
  std::vector<Polygon> cells_;  // Empty where marks are dots.
};

}  // namespace truemap::svg
