#include <array>

#include "base/short_names.hpp"
#include "io/write.hpp"
#include "module.hpp"
#include "records.hpp"
#include "report/cells.hpp"
#include "report/map_panel.hpp"
#include "truemap/colors.hpp"
#include "truemap/verdict.hpp"

namespace truemap::python {
namespace {

/// A row of red, green and blue from 0 to 1 for each of `count` things.
template <class ColorOf>
Matrix colors_of(std::size_t count, const ColorOf& color_of) {
  Matrix colors(count, 3);
  for (std::size_t i = 0; i < count; ++i) {
    const Color color = color_of(i);
    std::ranges::copy(std::array{color.red / 255.0, color.green / 255.0, color.blue / 255.0},
                      colors.row(i).begin());
  }
  return colors;
}

Matrix fault_colors(const std::vector<double>& trustworthiness,
                    const std::vector<double>& continuity, double range) {
  return colors_of(trustworthiness.size(), [&](std::size_t i) {
    return two_way_color(fault_level(trustworthiness[i], range),
                         fault_level(continuity.at(i), range));
  });
}

Matrix gray_colors(const std::vector<double>& levels) {
  return colors_of(levels.size(), [&](std::size_t i) { return gray_color(levels[i]); });
}

Matrix palette() {
  constexpr std::array kColors{svg::kEmptySpace, svg::kInk, svg::kFaintInk, svg::kBlue,
                               svg::kOrange};
  return colors_of(kColors.size(), [&](std::size_t i) { return kColors[i]; });
}

/// The corners of each site's cell. The sites lie on a square page of `side` pixels.
std::vector<Matrix> clipped_cells(const Matrix& sites, double side) {
  std::vector<svg::Point> points(sites.rows);
  for (std::size_t i = 0; i < sites.rows; ++i) points[i] = {sites(i, 0), sites(i, 1)};
  std::vector<Matrix> cells;
  for (const svg::Polygon& polygon : svg::clipped_cells(points, {0, 0, side, side})) {
    Matrix& corners = cells.emplace_back(polygon.size(), 2);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      corners(i, 0) = polygon[i].x;
      corners(i, 1) = polygon[i].y;
    }
  }
  return cells;
}

}  // namespace

void bind_figures(nb::module_& module) {
  bind(module, "fault_colors", &fault_colors);
  module.attr("DEFAULT_FAULT_RANGE") = kDefaultFaultRange;
  bind(
      module, "fitted_fault_range",
      +[](const Diagnosis& found) { return fitted_fault_range(std::array{&found}); });
  bind(module, "gray_colors", &gray_colors);
  bind(module, "palette", &palette);
  bind(module, "clipped_cells", &clipped_cells);
  bind(module, "coordinate_names", &io::coordinate_names);
  bind(
      module, "short_names",
      +[](const std::vector<std::string>& names, double room) { return short_names(names, room); });
  bind(module, "score_text", &score_text);
  bind(module, "percent_text", &percent_text);
  bind(module, "verdict", +[](const CheckedMap& map) { return map_verdict(map).text(); });
  bind(
      module, "pressure_scale",
      +[](const Diagnosis& found) { return pressure_scale(std::array{&found}); });
}

}  // namespace truemap::python
