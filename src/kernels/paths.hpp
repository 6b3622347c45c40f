#pragma once

#include <cstddef>
#include <span>

#include "kernels/lanes.hpp"
#include "truemap/matrix.hpp"

namespace truemap::kernels {

/// Each point holds the lengths of its paths from this many sources, side by side.
inline constexpr std::size_t kSources = 2 * kWidestVector;

struct Link {
  float length;
  Index to;
};

/// Shortens the paths to the ends of `links` by way of the point `from`. Lists each end that
/// gained, with the least of its new lengths, and returns their count.
std::size_t relax_links(float* paths, Index from, std::span<const Link> links, Link* gained);

}  // namespace truemap::kernels
