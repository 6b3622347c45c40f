#pragma once

#include <cstddef>
#include <limits>

namespace truemap {

/// The floats in the widest vector that a kernel uses. Buffers are padded to whole vectors, so
/// that no loop needs a tail.
inline constexpr std::size_t kWidestVector = 16;

/// The distance of a missing pair, and of padding: it has no weight and no rank.
inline constexpr float kUnknown = std::numeric_limits<float>::infinity();

}  // namespace truemap
