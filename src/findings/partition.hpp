#pragma once

#include <span>
#include <vector>

#include "truemap/matrix.hpp"

/// A partition gives each row the number of its set, or -1 for none.
namespace truemap {

using RowSets = std::vector<std::vector<Index>>;

/// The rows of each set, rising.
RowSets rows_by_set(std::span<const int> set_of);

/// Numbers the sets anew from the largest, and by their first row among equals. Those with fewer
/// than `fewest` rows become -1. Returns how many are left.
int number_by_size(std::span<int> set_of, std::size_t fewest = 1);

/// The most frequent of `votes` but -1, and the lowest among equals. -1 if there is no other.
int most_frequent(std::vector<int> votes);

/// The most frequent of the `values` of these rows.
int prevailing_in(std::span<const Index> rows, std::span<const int> values);

}  // namespace truemap
