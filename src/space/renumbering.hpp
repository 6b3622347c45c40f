#pragma once

#include <span>

#include "space/ivf_search.hpp"

namespace truemap {

/// The same links, where point `order[i]` has become point `i`.
Links renumbered(const Links& links, std::span<const Index> order, Run& run);

}  // namespace truemap
