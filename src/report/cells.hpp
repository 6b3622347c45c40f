#pragma once

#include <span>
#include <vector>

#include "report/svg.hpp"

namespace truemap::svg {

using Polygon = std::vector<Point>;

/// The Voronoi cell of each site, cut down to about its local spacing and to `bounds`, so that
/// empty space stays empty. Sites must differ. Takes time quadratic in their number.
std::vector<Polygon> clipped_cells(std::span<const Point> sites, const Box& bounds);

}  // namespace truemap::svg
