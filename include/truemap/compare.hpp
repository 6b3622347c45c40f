#pragma once

#include <string>
#include <vector>

#include "truemap/sweep.hpp"

namespace truemap {

struct CompareOptions {
  /// Empty is every method.
  std::vector<std::string> methods;
  /// Each method takes from these the options that it uses. `map.method` plays no part.
  MapOptions map;
  CheckOptions check;
};

/// A method that refused the data, or failed on it.
struct Failure {
  std::string method;
  std::string reason;
};

struct Comparison {
  /// Best first, by `kSuggestionRule`. Each map is the one that `make_map` gives.
  std::vector<SweepEntry> entries;
  std::vector<Failure> failures;
};

/// Makes and checks a map by each method, all from one search for neighbours. Throws `InputError`
/// if no method gives a map.
Comparison compare(const Data& data, const CompareOptions& options = {},
                   const RunOptions& run = {});

}  // namespace truemap
