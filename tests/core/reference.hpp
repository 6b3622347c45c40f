#pragma once

#include <span>
#include <vector>

#include "truemap/check.hpp"

/// The definitions, written as plainly as possible in double precision, over whole matrices.
namespace truemap::reference {

double distance(std::span<const double> a, std::span<const double> b, Metric metric);

/// `ranks(i, j)` is j's position, from 1, by distance to i and then by row.
Matrix ranks(const Matrix& distances);

/// Each point's distance to its 12th neighbour.
std::vector<double> spacings(Matrix distances);

/// From all distances in the data, `d`, and in the map, `e`.
Diagnosis diagnose(const Matrix& d, const Matrix& e, int k);

/// Sammon's stress of the map as it is, not at its best scale.
double sammon_stress(const Matrix& d, const Matrix& e);

}  // namespace truemap::reference
