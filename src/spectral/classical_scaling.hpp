#pragma once

#include <span>

#include "space/space.hpp"
#include "spectral/axes.hpp"
#include "spectral/eigenpairs.hpp"

namespace truemap {

/// Torgerson's scaling of a matrix of squared distances, in which a distance of 1 is `unit`.
Projection classical_scaling(const SymmetricOperator& squares, double unit, std::size_t count,
                             Accuracy accuracy, Run& run);

/// That of `points`, in their order, without storing their distances. A missing pair
/// counts as the root mean square of the known ones.
Projection classical_scaling(const Distances& distances, std::span<const Index> points,
                             std::size_t count, Accuracy accuracy, Run& run);

/// Of all points. For Euclidean distances this is PCA, which takes linear time.
Projection classical_scaling(const Space& space, std::size_t count, Accuracy accuracy, Run& run);

}  // namespace truemap
