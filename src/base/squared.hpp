#pragma once

#include "base/squared.hpp"

namespace truemap {

/// `squared(value)` rounds as this does only where the compiler optimizes.
constexpr double squared(double value) { return value * value; }

}  // namespace truemap
