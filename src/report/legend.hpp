#pragma once

#include <optional>
#include <string_view>

#include "report/svg.hpp"
#include "truemap/check.hpp"

namespace truemap::svg {

inline constexpr double kPageWidth = 1000;
inline constexpr double kMargin = 20;
inline constexpr Font kHeading{.size = 14, .bold = true};
inline constexpr Font kSmallPrint{.size = 12, .color = kFaintInk};

/// Explains the two-way colours and any grey scale across the page from `top`, above `caption`.
/// Returns the page's height.
double draw_legend(Canvas& canvas, double top, std::optional<double> pressure_scale,
                   std::string_view caption, double fault_range = kDefaultFaultRange);

}  // namespace truemap::svg
