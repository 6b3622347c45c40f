#pragma once

#include <string_view>
#include <vector>

#include "report/svg.hpp"

namespace truemap::svg {

/// Writes each label at the nearest place where it covers no other, and no obstacle.
class Labels {
 public:
  explicit Labels(const Box& bounds) : bounds_(bounds) {}

  void avoid(Point at, double radius);
  void avoid_line(Point from, Point to);
  /// Centred on `at` if there is room, and with a line back to it if it had to go far. Returns its
  /// place.
  Box on(Canvas& canvas, Point at, std::string_view text, Font font);
  bool is_free(const Box& box) const;

 private:
  Box nearest_free(Point at, double width, double height) const;

  Box bounds_;
  std::vector<Box> taken_;
};

}  // namespace truemap::svg
