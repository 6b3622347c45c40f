#pragma once

#include <optional>

#include "space/ivf_search.hpp"

namespace truemap {

/// As `ivf_search` among all points, by the features that they share. Nothing unless the points
/// are sparse rows for which that works.
std::optional<Links> search_by_features(const Distances& distances, std::size_t k, Run& run);

}  // namespace truemap
