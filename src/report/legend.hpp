#pragma once

#include <string_view>

#include "report/svg.hpp"

namespace truemap::svg {

inline constexpr double kPageWidth = 1000;
inline constexpr double kMargin = 20;
inline constexpr Font kHeading{.size = 14, .bold = true};
inline constexpr Font kSmallPrint{.size = 12, .color = kFaintInk};

/// Explains the two-way colours and the grey scale across the page from `top`, above `caption`.
/// Returns the page's height.
double draw_legend(Canvas& canvas, double top, double pressure_scale, std::string_view caption);

}  // namespace truemap::svg
