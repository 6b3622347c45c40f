#include "space/far_points.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "space/values.hpp"

namespace truemap {
namespace {

constexpr double kFarFactor = 1e3;
constexpr std::size_t kPointsForEachFarOne = 100;

/// Of a few evenly spaced rows, the one that is nearest to the others.
Index find_central_point(const Distances& distances) {
  constexpr std::size_t kLookedAt = 9;
  const auto row = [&](std::size_t i) {
    return static_cast<Index>(i * distances.size() / kLookedAt);
  };
  std::vector<double> spreads;
  for (std::size_t i = 0; i < kLookedAt; ++i) {
    std::vector<double> to_others(kLookedAt);
    for (std::size_t j = 0; j < kLookedAt; ++j) to_others[j] = distances.exact(row(i), row(j));
    spreads.push_back(quantile(to_others, 0.5));
  }
  return row(static_cast<std::size_t>(std::ranges::min_element(spreads) - spreads.begin()));
}

}  // namespace

double reach_from(Index center, Index row, const Distances& distances) {
  constexpr std::size_t kLookedAt = 64;
  double reach = distances.exact(center, row);
  if (reach < kUnknown) return reach;
  for (std::size_t i = 0; i < kLookedAt; ++i) {
    const auto other = static_cast<Index>(i * distances.size() / kLookedAt);
    if (other != row) reach = std::min(reach, distances.exact(other, row));
  }
  return reach < kUnknown ? reach : 0;
}

FarPoints find_far_points(const Distances& distances, std::span<const std::string> row_names,
                          Run& run) {
  FarPoints far{.center = find_central_point(distances)};
  std::vector<double> reach(distances.size());
  const Chunks chunks{reach.size(), 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t row = chunks.begin(chunk); row < chunks.end(chunk); ++row) {
      reach[row] = reach_from(far.center, static_cast<Index>(row), distances);
    }
  });
  const std::size_t most_far = reach.size() / kPointsForEachFarOne + 1;
  const double rest =
      quantile(reach, 1 - static_cast<double>(most_far) / static_cast<double>(reach.size() - 1));
  for (Index row = 0; rest > 0 && row < reach.size(); ++row) {
    if (reach[row] > kFarFactor * rest) far.rows.push_back(row);
  }
  if (far.rows.empty()) return far;

  const auto farthest = static_cast<std::size_t>(std::ranges::max_element(reach) - reach.begin());
  far.factor = reach[farthest] / rest;
  far.description = fmt::format("{} lies {:.0e} times farther out than the bulk of the rows",
                                name_place("row", farthest, row_names), far.factor);
  return far;
}

}  // namespace truemap
