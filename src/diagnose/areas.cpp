#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "diagnose/delaunay.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"
#include "truemap/inspect.hpp"

namespace truemap {
namespace {

// The least height of a triangle, as a share of its longest side. A map's rim is lined with
// slivers that say nothing. In the data, a thin triangle may be a true stretch.
constexpr double kThinnestInMap = 0.05;
constexpr double kThinnestInData = 0.001;

/// By Heron's formula. NaN for a sliver, a missing pair, or sides that make no triangle.
double log_area(const Distances& distances, std::array<Index, 3> corners, double thinnest) {
  const auto [i, j, k] = corners;
  std::array sides{distances.exact(i, j), distances.exact(j, k), distances.exact(k, i)};
  std::ranges::sort(sides);
  const double a = sides[0] / sides[2];
  const double b = sides[1] / sides[2];
  const double height = std::sqrt((a + b + 1) * (a + b - 1) * (1 + a - b) * (1 - a + b)) / 2;
  const bool is_triangle = height >= thinnest && sides[2] < kUnknown;
  if (!is_triangle) return std::nan("");
  return std::log(height / 2) + 2 * (std::log(sides[2]) + std::log(distances.unit()));
}

}  // namespace

std::vector<double> area_distortion(const Data& data, const Matrix& map, double scale,
                                    const RunOptions& run) {
  validate(CheckOptions{.scale = scale});
  Run work(run);
  const auto in_map = map_distances(map, data.size(), work);
  if (map.cols != 2) {
    throw InputError(fmt::format("area distortion needs a map with 2 axes, not {}", map.cols));
  }
  work.begin("Triangulating");
  const Triangulation mesh = triangulate(map);
  std::vector<double> means(map.rows);
  const Chunks chunks{map.rows, 256};
  work.parallel_stage("Measuring areas", chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (auto point = static_cast<Index>(chunks.begin(chunk)); point < chunks.end(chunk); ++point) {
      double sum = 0;
      double count = 0;
      for (const auto [b, c] : mesh.far_sides[mesh.first_on_spot[point]]) {
        const double ratio = log_area(*in_map, {point, b, c}, kThinnestInMap) -
                             log_area(data.space().distances(), {point, b, c}, kThinnestInData);
        if (std::isnan(ratio)) continue;
        sum += ratio;
        ++count;
      }
      means[point] = count > 0 ? sum / count + 2 * std::log(scale) : std::nan("");
    }
  });
  return means;
}

}  // namespace truemap
