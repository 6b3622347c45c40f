// Delaunay triangulation, as the dual of the Voronoi diagram from Boost.Polygon's sweep line.

#include "diagnose/delaunay.hpp"

#include <algorithm>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>
#include <cstdint>
#include <limits>
#include <map>

namespace truemap {
namespace {

using Spot = std::array<std::int32_t, 2>;

/// Boost's predicates are exact, and so take whole numbers.
std::vector<Spot> on_fine_grid(const Matrix& map) {
  constexpr double kSteps = 0x1p30;
  std::array low{map(0, 0), map(0, 1)};
  double half_width = std::numeric_limits<double>::min();
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    low[i % 2] = std::min(low[i % 2], map.values[i]);
  }
  const auto half_offset = [&](std::size_t i) { return map.values[i] / 2 - low[i % 2] / 2; };
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    half_width = std::max(half_width, half_offset(i));
  }
  std::vector<Spot> spots(map.rows);
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    spots[i / 2][i % 2] = static_cast<std::int32_t>(half_offset(i) / half_width * kSteps);
  }
  return spots;
}

}  // namespace

Triangulation triangulate(const Matrix& map) {
  Triangulation result;
  result.far_sides.resize(map.rows);
  boost::polygon::default_voronoi_builder builder;
  std::map<Spot, Index> first_on;
  std::vector<Index> sites;
  for (const Spot& spot : on_fine_grid(map)) {
    const auto point = static_cast<Index>(result.first_on_spot.size());
    const auto [entry, is_new] = first_on.try_emplace(spot, point);
    result.first_on_spot.push_back(entry->second);
    if (!is_new) continue;
    builder.insert_point(spot[0], spot[1]);
    sites.push_back(point);
  }
  boost::polygon::voronoi_diagram<double> diagram;
  builder.construct(&diagram);

  // The cells around a vertex are a triangle, or a fan of them where more lie on one circle.
  const auto site_of = [&](const auto* edge) { return sites[edge->cell()->source_index()]; };
  for (const auto& vertex : diagram.vertices()) {
    const auto* first = vertex.incident_edge();
    for (const auto* edge = first->rot_next(); edge->rot_next() != first; edge = edge->rot_next()) {
      const Index a = site_of(first);
      const Index b = site_of(edge);
      const Index c = site_of(edge->rot_next());
      result.far_sides[a].push_back({b, c});
      result.far_sides[b].push_back({c, a});
      result.far_sides[c].push_back({a, b});
    }
  }
  return result;
}

}  // namespace truemap
