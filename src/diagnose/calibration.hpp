#pragma once

#include <span>
#include <string>
#include <vector>

#include "diagnose/both_spaces.hpp"
#include "space/nearest.hpp"
#include "truemap/check_parts.hpp"

/// The first round of a check: k, σ and the scale, from each point's true neighbours.
namespace truemap {

int choose_k(const CheckOptions& options, std::size_t size);

/// How many of the points are scored exactly.
std::size_t choose_sample(const CheckOptions& options, const Distances& distances);

/// A row for each of `points`: the distance to its k-th neighbour, then d/e for each neighbour, in
/// the spaces' own units. 0 stands for a value that does not count.
Matrix measure_neighbors(const Spaces& spaces, std::span<const Index> points,
                         const NeighborLists& lists, std::size_t k, Run& run);

/// The same from an exact search.
Matrix survey(const Spaces& spaces, std::span<const Index> points, std::size_t k, Run& run);

parts::Calibration calibrate(const Spaces& spaces, const CheckOptions& options,
                             const Matrix& measures, Run& run);

}  // namespace truemap
