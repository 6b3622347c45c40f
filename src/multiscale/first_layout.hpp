#pragma once

#include "stress/shuffled_rows.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// What the multiscale map starts from and is anchored to.
struct FirstLayout {
  /// Both have a row for each place, and are in the kernel's unit.
  Matrix map;
  Matrix model;
  /// The rank correlation of the model's distances with the data's.
  double fit = 0;
};

/// The user's map for both, or else classical scaling and a Sammon map. There are at least two
/// `rows`.
FirstLayout first_layout(const Space& space, const ShuffledRows& rows, const MapOptions& options,
                         Run& run);

}  // namespace truemap
