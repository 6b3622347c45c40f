#pragma once

#include <vector>

#include "diagnose/calibration.hpp"

namespace truemap {

/// σ and the scale, with their 95% intervals. These have no width where a value is certain.
struct SampledCalibration {
  explicit SampledCalibration(const parts::Calibration& certain)
      : best(certain), sigma{best.sigma, best.sigma}, scale{best.scale, best.scale} {}

  /// `best`, and then every other corner of the two intervals.
  std::vector<parts::Calibration> plausible() const;

  parts::Calibration best;
  Interval sigma;
  Interval scale;
};

/// `measures` come from approximate lists, which lack some of the nearest and break ties their own
/// way. The `exact` ones of a random `sample` correct for that, unless both values are given.
SampledCalibration calibrate_by_sample(const Spaces& spaces, const CheckOptions& options,
                                       const Matrix& measures, std::span<const Index> sample,
                                       const Matrix& exact, Run& run);

}  // namespace truemap
