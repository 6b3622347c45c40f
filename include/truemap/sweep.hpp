#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "truemap/check.hpp"
#include "truemap/map.hpp"

namespace truemap {

inline constexpr int kDefaultSweepSteps = 21;
inline constexpr std::string_view kSuggestionRule =
    "the highest mean of trustworthiness and continuity";

struct SweepOptions {
  /// How many values of λ, evenly spaced from 0 to 1.
  int steps = kDefaultSweepSteps;
  /// Other methods, to set beside the curve.
  std::vector<std::string> also;
  /// The method to sweep, and the options that all maps share. Leave `tradeoff` empty.
  MapOptions map;
  CheckOptions check;
};

struct SweepEntry {
  std::string name;  ///< Such as "local-mds λ=0.35" or "dd-hds".
  std::string method;
  std::optional<double> tradeoff;  ///< Empty for the methods of `also`.
  MapResult map;
  Diagnosis diagnosis;
};

struct Sweep {
  /// By rising λ, then the methods of `also`. The maps are aligned, so that they do not spin.
  std::vector<SweepEntry> entries;
  /// The entry on the curve that `kSuggestionRule` picks; the lowest λ among equals.
  std::size_t suggested = 0;
};

Sweep sweep(const Data& data, const SweepOptions& options = {}, const RunOptions& run = {});

/// A sweep in parts, for spreading over machines. These give the same bits as `sweep`.
namespace parts {

/// How many entries the sweep has. Throws `OptionError` for what is wrong whatever the data.
std::size_t count_entries(const SweepOptions& options);
SweepEntry make_entry(const Data& data, const SweepOptions& options, std::size_t position,
                      const RunOptions& run = {});
/// Takes all entries, in order.
Sweep merge(std::vector<SweepEntry> entries);

}  // namespace parts
}  // namespace truemap
