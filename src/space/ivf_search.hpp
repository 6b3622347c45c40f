#pragma once

#include <vector>

#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

struct Link {
  float distance = kUnknown;
  Index point = 0;

  bool known() const { return distance < kUnknown; }
};

/// `k` links for each point, nearest first. Where fewer were found, the rest are not `known()`.
struct Links {
  std::size_t k = 0;
  std::vector<Link> entries;
  /// All points, in an order that keeps near ones together.
  std::vector<Index> locality_order;

  std::span<Link> of(std::size_t point) { return {entries.data() + point * k, k}; }
  std::span<const Link> of(std::size_t point) const { return {entries.data() + point * k, k}; }
};

/// For every point, most of its `k` nearest among the first `candidates` points, itself included.
/// The points must come in random order. Takes near-linear time, and needs distances alone.
Links ivf_search(const Distances& distances, std::size_t candidates, std::size_t k, Run& run);

}  // namespace truemap
