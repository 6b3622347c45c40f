#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/svg.hpp"

namespace truemap::svg {

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  bool logarithmic = false;

  /// From 0 at `low` to 1 at `high`. A value outside is put at the end.
  double fraction(double value) const;
  /// Round values, about as many as `wanted`.
  std::vector<double> ticks(double wanted) const;
};

/// Holds the sizes of faults with room to spare. It is logarithmic, and says so, if they are all
/// above zero and span more than the factor `logarithmic_from`.
Axis fault_axis(std::string title, std::span<const double> values, double logarithmic_from);

struct Chart {
  Box box;
  Axis x;
  Axis y;

  Point at(double x_value, double y_value) const;
  /// The grid inside `box`, and numbers and titles to its left and below it.
  void draw_axes(Canvas& canvas) const;
};

}  // namespace truemap::svg
