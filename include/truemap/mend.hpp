#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "truemap/check.hpp"
#include "truemap/data.hpp"
#include "truemap/matrix.hpp"
#include "truemap/run.hpp"

namespace truemap {

/// Of `mend`, and of the method "rank".
inline constexpr double kDefaultRankTradeoff = 0.5;
inline constexpr std::size_t kMostMendedDimensions = 10;
/// A point has moved far if it went more than this share of the map's width.
inline constexpr double kFarMove = 0.05;

struct MendOptions {
  /// λ, from 0 to 1. Raising it mends more tears and fewer false neighbours.
  double tradeoff = kDefaultRankTradeoff;
  /// Under these, the mean of the map's trustworthiness and continuity never falls.
  CheckOptions check{};
};

/// Throws `OptionError` for what is wrong whatever the data. `mend` does this too.
void validate(const MendOptions& options);

struct Moves {
  /// How far each point went, as a share of the first map's width: its extent along its longest
  /// axis, without the few points that may lie far outside it.
  std::vector<double> shares;
  /// The points that moved far, farthest first.
  std::vector<Index> far_rows;
};

/// Throws `InputError` if the two differ in shape.
Moves moves_between(const Matrix& before, const Matrix& after);

struct MendResult {
  /// In the frame and the units of the given map.
  Matrix coordinates;
  /// Mending's own measure, which never rises: an estimate of the ranks by which a point's
  /// neighbours are out of place, over both faults and several k.
  double cost_before = 0;
  double cost_after = 0;
  Moves moves;
  /// What was done, in plain words.
  std::string summary;
};

/// Moves points of `map` to where they have fewer false neighbours and tears. Throws `InputError`
/// unless it has a finite row for each row of the data, and at most `kMostMendedDimensions` axes.
MendResult mend(const Data& data, const Matrix& map, const MendOptions& options = {},
                const RunOptions& run = {});

}  // namespace truemap
