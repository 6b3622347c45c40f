#pragma once

#include "base/run.hpp"
#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// Which of a pair's two distances its weight goes by.
enum class Terms {
  Data,    ///< F(d)
  Map,     ///< F(e)
  Blend,   ///< λ · F(d) + (1 − λ) · F(e)
  Either,  ///< F(min(d, e))
};

/// A rough map is for a later stage to finish.
enum class Polish { Full, Rough };

/// All that sets one stress method apart.
struct Recipe {
  Weight weight;
  Terms terms;
  Polish polish = Polish::Full;
};

MapResult minimize_stress(const Space& space, const Recipe& recipe, const MapOptions& options,
                          Run& run);

}  // namespace truemap
