#pragma once

#include <memory>
#include <vector>

#include "space/distances.hpp"

namespace truemap::patches {

/// The distances among some rows of `all`, which must outlive them. Point i is `rows[i]`.
std::unique_ptr<Distances> subset_of(const Distances& all, std::vector<Index> rows);

}  // namespace truemap::patches
