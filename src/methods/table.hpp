#pragma once

#include <optional>
#include <string_view>

#include "base/run.hpp"
#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

struct Method : MethodInfo {
  MapResult (*make)(const Space& space, const MapOptions& options, Run& run);
  /// The weight that a stress method has unless the options choose another.
  std::optional<Weight> weight;
};

/// Throws an `OptionError` that lists the methods.
const Method& find_method(std::string_view name);

}  // namespace truemap
