#pragma once

#include <vector>

#include "truemap/matrix.hpp"

/// For the square table of one patch or one neighbourhood.
namespace truemap {

/// Floyd-Warshall: fills each unknown distance with the shortest path through the known ones, or
/// else the longest.
Matrix with_paths(Matrix table);

/// Turns squared distances into the products of the points' offsets from their mean. Returns each
/// row's mean square.
std::vector<double> double_center(Matrix& squares);

/// The weights, summing to 1, by which some neighbours best rebuild a point. `products` has those
/// of its offsets to them, in the lower triangle.
std::vector<double> rebuilding_weights(const Matrix& products, double ridge);

}  // namespace truemap
