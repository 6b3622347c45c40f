#pragma once

#include "multiscale/descent.hpp"
#include "multiscale/first_layout.hpp"
#include "stress/shuffled_rows.hpp"

namespace truemap {

inline constexpr std::size_t kMostMultiscaleDimensions = 3;

/// How many of its nearest each point is linked to. Small data can afford more.
std::size_t nearest_linked(std::size_t points);

/// Moves `start` by the multiscale forces. There are at least two `rows`, of so many `columns`. The
/// result has a row for each of their places, and is centred.
Matrix descend_from(const FirstLayout& start, const ShuffledRows& rows, std::size_t columns,
                    const DescentPlan& plan, Run& run);

}  // namespace truemap
