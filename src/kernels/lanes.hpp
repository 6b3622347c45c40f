#pragma once

#include <cstddef>
#include <limits>

// The kernels keep vectors in arrays and classes, which Arm's sizeless types do not allow. Each
// includes this header before Highway's.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

namespace truemap {

/// The floats in the widest vector that a kernel uses. Buffers are padded to whole vectors, so
/// that no loop needs a tail.
inline constexpr std::size_t kWidestVector = 16;

/// The distance of a missing pair, and of padding: it has no weight and no rank. Not constexpr:
/// clang-tidy takes a constexpr infinity that widens to a double for a narrowing.
inline const float kUnknown = std::numeric_limits<float>::infinity();

}  // namespace truemap
