// Classical scaling of one patch, trimmed of outliers by their median absolute deviation (MAD).

#include "patches/flat_patch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "base/vectors.hpp"
#include "patches/small_eigenpairs.hpp"
#include "spectral/axes.hpp"
#include "spectral/small_tables.hpp"

namespace truemap::patches {
namespace {

// An axis with less than this share of the first one's variance would magnify rounding errors.
constexpr double kLeastVariance = 1e-7;
// Rounds of flattening, and of taking the unknown distances from the result.
constexpr int kFillings = 10;

/// Scales the rows `kept` of `table`, which become its members.
FlatPatch scale(const Matrix& table, std::vector<Index> kept, std::size_t dimensions) {
  const std::size_t size = kept.size();
  FlatPatch patch{.members = std::move(kept), .coordinates = Matrix(size, dimensions)};
  Matrix products(size, size);
  for (std::size_t a = 0; a < size; ++a) {
    const auto row = table.row(patch.members[a]);
    std::ranges::transform(patch.members, products.row(a).begin(),
                           [&](Index b) { return row[b] * row[b]; });
  }
  patch.mean_squares = double_center(products);

  const Eigenpairs pairs = leading_eigenpairs(products, dimensions + 1);
  const std::size_t real = count_real_axes(pairs.values, kLeastVariance);
  for (std::size_t axis = 0; axis < std::min(real, dimensions); ++axis) {
    patch.eigenvalues.push_back(pairs.values[axis]);
    patch.spread += pairs.values[axis] / static_cast<double>(size);
    for (std::size_t a = 0; a < size; ++a) {
      patch.coordinates(a, axis) = pairs.vectors(a, axis) * std::sqrt(pairs.values[axis]);
    }
  }
  patch.thickness = std::max(0.0, mean(patch.mean_squares) / 2 - patch.spread);
  if (real > dimensions) patch.bulge = pairs.values[dimensions] / pairs.values[dimensions - 1];
  return patch;
}

Matrix distance_table(const Distances& distances, std::span<const Index> points,
                      std::size_t dimensions) {
  Matrix known(points.size(), points.size());
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      known(a, b) = known(b, a) = distances.exact(points[a], points[b]);
    }
  }
  if (std::ranges::max(known.values) < kUnknown) return known;
  Matrix table = with_paths(known);
  for (int round = 0; round < kFillings; ++round) {
    const FlatPatch patch = scale(table, index_range(0, table.rows), dimensions);
    for (std::size_t i = 0; i < table.values.size(); ++i) {
      if (known.values[i] < kUnknown) continue;
      const double square =
          squared_gap(patch.coordinates.row(i / table.cols), patch.coordinates.row(i % table.cols));
      table.values[i] = std::sqrt(square + 2 * patch.thickness);
    }
  }
  return table;
}

/// The rows of `table` that lie as near to the patch's plane as most do.
std::vector<Index> near_plane(const Matrix& table, const FlatPatch& patch) {
  // About 2.5 standard deviations, for noise along one axis.
  constexpr double kMostDeviations = 4.5;
  constexpr double kHarmlessShareOfRadius = 0.1;
  std::vector<double> heights;
  std::vector<float> to_members(patch.members.size());
  std::vector<double> place(patch.coordinates.cols);
  for (std::size_t point = 0; point < table.rows; ++point) {
    std::ranges::transform(patch.members, to_members.begin(),
                           [&](Index member) { return static_cast<float>(table(point, member)); });
    heights.push_back(std::sqrt(patch.project(to_members, place)));
  }
  const double typical = median(heights, 0);
  std::vector<double> deviations = heights;
  for (double& deviation : deviations) deviation = std::abs(deviation - typical);
  const double limit = typical + std::max(kMostDeviations * median(deviations, 0),
                                          kHarmlessShareOfRadius * std::sqrt(patch.spread));
  std::vector<Index> near = index_range(0, table.rows);
  std::erase_if(near, [&](Index point) { return heights[point] > limit; });
  return near;
}

}  // namespace

double FlatPatch::project(std::span<const float> distances, std::span<double> out) const {
  const auto square = [&](std::size_t i) {
    return static_cast<double>(distances[i]) * distances[i];
  };
  double squares = 0;
  for (std::size_t i = 0; i < members.size(); ++i) squares += square(i);
  if (squares >= kUnknown) return kUnknown;
  double height = squares / static_cast<double>(members.size()) - spread - thickness;
  std::ranges::fill(out, 0);
  for (std::size_t axis = 0; axis < eigenvalues.size(); ++axis) {
    double sum = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
      sum += coordinates(i, axis) * (mean_squares[i] - square(i));
    }
    out[axis] = sum / (2 * eigenvalues[axis]);
    height -= out[axis] * out[axis];
  }
  return std::max(0.0, height);
}

double FlatPatch::project_filling_in(std::span<float> distances, std::span<double> out) const {
  double height = project(distances, out);
  if (height < kUnknown) return height;
  std::vector<Index> unknown = index_range(0, members.size());
  std::erase_if(unknown, [&](Index i) { return distances[i] < kUnknown; });
  if (members.size() - unknown.size() <= out.size()) return kUnknown;
  const auto nearest = std::ranges::min_element(distances) - distances.begin();
  std::ranges::copy(coordinates.row(nearest), out.begin());
  height = 0;
  for (int round = 0; round < kFillings; ++round) {
    for (const Index i : unknown) {
      distances[i] =
          static_cast<float>(std::sqrt(squared_gap(out, coordinates.row(i)) + height + thickness));
    }
    height = project(distances, out);
  }
  return height;
}

FlatPatch flatten(const Distances& distances, std::vector<Index> points, std::size_t dimensions) {
  FlatPatch patch = scale(distance_table(distances, points, dimensions),
                          index_range(0, points.size()), dimensions);
  patch.members = std::move(points);
  return patch;
}

FlatPatch flatten_without_strays(const Distances& distances, const std::vector<Index>& points,
                                 std::size_t dimensions) {
  constexpr int kRefits = 2;
  const Matrix table = distance_table(distances, points, dimensions);
  FlatPatch patch = scale(table, index_range(0, points.size()), dimensions);
  for (int refit = 0; refit < kRefits; ++refit) {
    std::vector<Index> near = near_plane(table, patch);
    if (near == patch.members || near.size() < dimensions + 2) break;
    patch = scale(table, std::move(near), dimensions);
  }
  for (Index i = 0; i < points.size(); ++i) {
    if (!std::ranges::binary_search(patch.members, i)) patch.strays.push_back(points[i]);
  }
  for (Index& member : patch.members) member = points[member];
  return patch;
}

}  // namespace truemap::patches
