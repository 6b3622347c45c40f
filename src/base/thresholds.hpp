#pragma once

#include <cstddef>

#include "truemap/check.hpp"
#include "truemap/data.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// The numbers of rows beyond which the library changes to a way that is meant for large data.
struct Thresholds {
  /// Neighbours are approximate, scores are estimates, and new rows are placed through an index.
  std::size_t exact_rows = kMostExactRows;
  /// The stress methods take the multilevel engine.
  std::size_t all_pairs_rows = kMostRowsForAllPairs;
  /// The multilevel engine has more than one level, of which this is the first.
  std::size_t first_level = 2048;
  /// Isomap takes landmarks.
  std::size_t isomap_rows = 10'000;
  /// Patches are made of landmarks, `first_patch_landmarks` of them to begin with.
  std::size_t patch_rows = 5000;
  std::size_t first_patch_landmarks = 4000;
  /// Far ranks are read from a sample of this size.
  std::size_t rank_sample = 2048;
  /// Points that lie together share their table of far ranks.
  std::size_t rank_tables = 2048;
  /// A point's estimated scores come from this many landmarks.
  std::size_t score_landmarks = 4096;
  /// A sample of this size acts on a new point, beside its nearest.
  std::size_t placing_sample = 2048;
};

const Thresholds& thresholds();

/// Lets a test take the large-data paths on small data. It holds for the whole process, so make
/// and end it while no call is running.
class ScopedThresholds {
 public:
  explicit ScopedThresholds(const Thresholds& lowered);
  ~ScopedThresholds();
  ScopedThresholds(const ScopedThresholds&) = delete;
  ScopedThresholds& operator=(const ScopedThresholds&) = delete;

 private:
  Thresholds before_;
};

}  // namespace truemap
