#pragma once

#include <optional>
#include <string_view>

#include "base/run.hpp"
#include "space/space.hpp"
#include "stress/stress.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// How new rows are placed on a method's map.
enum class Placing {
  Interpolation,  ///< Between the nearest rows, which suits any map.
  Stress,         ///< By the method's own forces.
  Projection,     ///< Along `MapResult::axes`, or by Gower's formula from a matrix.
  Gower,          ///< The same, but by Gower's formula for any metric that gives no axes.
  Kernel,         ///< By Gower's formula on the distances under a Gaussian kernel.
  Multiscale,     ///< By the forces of the multiscale map.
};

struct Method : MethodInfo {
  MapResult (*make)(const Space& space, const MapOptions& options, Run& run);
  /// The weight that a stress method has unless the options choose another.
  std::optional<Weight> weight;
  Placing placing = Placing::Interpolation;
  Terms terms = Terms::Data;  ///< For `Placing::Stress`.
};

/// Throws an `OptionError` that lists the methods.
const Method& find_method(std::string_view name);

}  // namespace truemap
