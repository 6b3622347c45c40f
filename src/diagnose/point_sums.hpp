#pragma once

#include <span>
#include <vector>

#include "diagnose/both_spaces.hpp"
#include "space/nearest.hpp"
#include "truemap/check_parts.hpp"

/// The second round of a check: what each point adds to every score.
namespace truemap {

/// The columns of the matrix that `sum_points` returns.
enum PointSum : std::size_t {
  kFalseExcess,  ///< Of the map neighbours' data ranks over k.
  kTearExcess,   ///< Of the true neighbours' map ranks over k.
  kKept,
  kFalsePressure,
  kTearPressure,
  kEitherPressure,
  kTiedInData,
  kTiedInMap,
  // Σd, Σe and Σe²/d over later rows, in the spaces' own units, for Sammon's stress.
  kSumD,
  kSumE,
  kSumEEOverD,
  kPointSums
};

void add_ranks(const RankedNeighbors& neighbors, Index k, std::span<double> sums);

/// Each pair of `d` and `e` counts `weight` times.
void add_sammon(std::span<const float> d, const float* e, double weight, std::span<double> sums);

/// Copies one point's lists into those of `diagnosis`, whose k must be set.
void keep_lists(Index point, RankedNeighbors neighbors, Diagnosis& diagnosis);

/// `nearest`, if given, has k + 1 neighbours for every point. Where `lists` is given, its neighbour
/// lists are filled too.
Matrix sum_points(const Spaces& spaces, std::span<const Index> points,
                  const parts::Calibration& calibration, const NeighborLists* nearest,
                  Diagnosis* lists, Run& run);

/// The same under several calibrations that share their k, from one pass over the distances.
std::vector<Matrix> sum_points_under(const Spaces& spaces, std::span<const Index> points,
                                     std::span<const parts::Calibration> calibrations,
                                     const NeighborLists* nearest, Diagnosis* lists, Run& run);

}  // namespace truemap
