#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

#include "base/statistics.hpp"
#include "truemap/matrix.hpp"

namespace truemap {

/// The SplitMix64 generator. The standard library's distributions and shuffle differ between
/// vendors, so a seed would not mean the same everywhere.
class Random {
 public:
  /// Each stream of a seed is a sequence of its own, and costs nothing to start.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /// From 0 to below 1.
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  /// From 0 to below `bound`.
  Index below(std::size_t bound) {
    return static_cast<Index>(uniform() * static_cast<double>(bound));
  }

  /// A place in one of `shares` equal parts of `total` places. One from each is an even sample.
  Index within_share(std::size_t share, std::size_t shares, std::size_t total) {
    return static_cast<Index>((share * total + below(total)) / shares);
  }

  double normal() {
    const double length = std::sqrt(-2 * std::log(1 - uniform()));
    return length * std::cos(2 * std::numbers::pi * uniform());
  }

  void shuffle(std::vector<Index>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  std::vector<Index> permutation(std::size_t count) {
    std::vector<Index> order = index_range(0, count);
    shuffle(order);
    return order;
  }

 private:
  static std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace truemap
