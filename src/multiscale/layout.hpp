#pragma once

#include <vector>

#include "multiscale/descent.hpp"
#include "stress/shuffled_rows.hpp"

namespace truemap {

inline constexpr std::size_t kMostMultiscaleDimensions = 3;

/// How many of its nearest each point is linked to. Small data can afford more.
std::size_t nearest_linked(std::size_t points);

/// Moves maps of some rows, of which there are at least two, by the multiscale forces. A map has a
/// row for each of their places, and 1 to 3 axes.
class MultiscaleLayout {
 public:
  /// Points that lie together in `start` are stored together, which keeps them in the cache.
  /// `columns` is the width of the data.
  MultiscaleLayout(const ShuffledRows& rows, const Matrix& start, std::size_t columns, Run& run);

  /// `start` is in the kernel's unit, and neither it nor the anchor's `model` lies on one spot.
  /// The result is centred.
  Matrix descend_from(const Matrix& start, const Matrix& model, const DescentPlan& plan,
                      Run& run) const;

 private:
  /// The place of each stored point.
  std::vector<Index> order_;
  Affinities affinities_;
};

}  // namespace truemap
