#pragma once

#include <cstddef>
#include <vector>

#include "truemap/check.hpp"

/// Closer looks at a map than its scores: what the plots and the report draw.
namespace truemap {

/// Scores against k, at every k up to 20 and then at growing steps up to N/2.
struct QualityCurve {
  std::vector<int> k;
  std::vector<double> trustworthiness;
  std::vector<double> continuity;
  std::vector<double> neighbors_kept;
  std::vector<double> r_nx;
  /// The mean of R_NX over every k from 1 to N - 2, weighted by 1/k.
  double r_nx_area = 0;
  /// How many random points all this is estimated from. 0 where it comes from all of them.
  std::size_t sampled_points = 0;
};

QualityCurve quality_curve(const Data& data, const Matrix& map, const RunOptions& run = {});

/// The points of a Shepard diagram, each space in its own units.
struct DistancePairs {
  std::vector<double> in_data;
  std::vector<double> in_map;
  /// Whether these are a random sample of the pairs, and not all of them.
  bool sampled = false;
};

DistancePairs distance_pairs(const Data& data, const Matrix& map, const RunOptions& run = {});

/// What one point's surroundings are in the data, and what the map makes of them.
struct Neighborhood {
  /// To every point, in the data's units. NaN for a missing pair.
  std::vector<double> distances;
  /// The k nearest in the data. One whose `map_rank` is above k is torn away.
  std::vector<RankedPoint> true_neighbors;
  /// The k nearest in the map. One whose `data_rank` is above k is a false neighbour.
  std::vector<RankedPoint> map_neighbors;
};

Neighborhood neighborhood(const Data& data, const Matrix& map, std::size_t point, int k);

/// For each point, the mean over its Delaunay triangles of ln(area in the map / area in the data),
/// with the map's lengths multiplied by `scale`, as that of a `Diagnosis`. NaN for a point that has
/// no triangle but slivers and broken ones. Throws `InputError` unless the map has two axes.
std::vector<double> area_distortion(const Data& data, const Matrix& map, double scale = 1,
                                    const RunOptions& run = {});

/// Each row's k nearest as the methods find them, which is approximately beyond `kMostExactRows`
/// rows. In the form of `DataOptions::neighbor_graph`.
Matrix neighbor_rows(const Data& data, int k, const RunOptions& run = {});

}  // namespace truemap
