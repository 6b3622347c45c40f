#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "truemap/annotations.hpp"
#include "truemap/matrix.hpp"

/// Surfaces in three dimensions, on which a map's faults are easy to see.
namespace truemap {

struct GenerateOptions {
  /// Empty is 521 for the open box and 2,000 for the others.
  std::optional<std::size_t> count;
  /// The standard deviation of Gaussian noise on each coordinate.
  double noise = 0;
  std::uint64_t seed = 0;
};

struct Generated {
  Matrix points;
  /// The perfect map, for a surface that unrolls without stretching.
  std::optional<Matrix> chart;
  /// The open box names each point's face.
  Annotations annotations;
};

/// Throws `OptionError` for a shape other than these:
///
/// - "open-box": the unit cube without its top. A count that fills a regular grid, such as 521
///   for 11 points an edge, gives that grid. Any other is scattered at random.
/// - "swiss-roll": (t cos t, h, t sin t), with t from 1.5π to 4.5π and h from 0 to 21.
/// - "s-curve": 10 (sin t, h, sign(t) (cos t - 1)), with t from -1.5π to 1.5π and h from 0 to 2.
/// - "sphere": the unit sphere, covered evenly at random.
Generated generate(std::string_view shape, const GenerateOptions& options = {});

}  // namespace truemap
