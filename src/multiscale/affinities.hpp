#pragma once

#include "multiscale/link_matrix.hpp"
#include "space/ivf_search.hpp"

namespace truemap {

/// How strongly the points attract each other. On average a point's links weigh 1.
struct Affinities {
  LinkMatrix near;
  /// A sample that stands for all other pairs.
  LinkMatrix far;
};

/// `nearest` has the nearest of each point of `distances`, whose rows have so many `columns`.
Affinities rank_affinities(const Distances& distances, Links nearest, std::size_t columns,
                           Run& run);

}  // namespace truemap
