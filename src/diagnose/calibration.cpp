#include "diagnose/calibration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "options/option.hpp"
#include "space/pair_sample.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

bool counts(double value) { return value > 0 && std::isfinite(value); }

/// 0 for a text that is no whole number.
std::size_t count_in(const std::string& text) {
  std::size_t count = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, count).ptr == end ? count : 0;
}

/// For data in which every point's neighbours are its twins, or fall on it in the map.
struct Fallback {
  double radius;
  double ratio;
};

Fallback fallback_from_any_pairs(const Spaces& spaces, Run& run) {
  constexpr std::size_t kPairs = 5'000;
  std::vector<double> distances;
  std::vector<double> ratios;
  for (const auto& [first, second] : sample_pairs(spaces.data.size(), kPairs, run.seed()).pairs) {
    const double d = spaces.data.exact(first, second);
    const double ratio = d / spaces.map.exact(first, second);
    if (counts(d)) distances.push_back(d);
    if (counts(ratio)) ratios.push_back(ratio);
  }
  return {distances.empty() ? 1 : std::ranges::min(distances),
          median(std::move(ratios), spaces.map.unit() / spaces.data.unit())};
}

}  // namespace

void validate(const CheckOptions& options) {
  require_in_range(options);
  if (options.sample != "auto" && options.sample != "all" && count_in(options.sample) < 2) {
    throw OptionError(fmt::format("{} must be auto, all or a whole number from 2, not '{}'",
                                  spelled("sample"), options.sample));
  }
}

int choose_k(const CheckOptions& options, std::size_t size) {
  validate(options);
  if (!options.k) return static_cast<int>(std::min<std::size_t>(kDefaultK, (size - 1) / 2));
  if (static_cast<std::size_t>(*options.k) > size - 2) {
    throw InputError(fmt::format("{} is {}, but {} rows allow at most {}", spelled("k"), *options.k,
                                 size, size - 2));
  }
  return *options.k;
}

std::size_t choose_sample(const CheckOptions& options, const Distances& distances) {
  // Beyond this, listing neighbours takes longer than ranking all pairs.
  constexpr int kMostEstimatedK = 200;
  const std::size_t size = distances.size();
  if (options.sample == "all" || distances.has_missing() || options.k > kMostEstimatedK)
    return size;
  if (options.sample == "auto") {
    return size <= thresholds().exact_rows ? size : std::min(size, kDefaultSample);
  }
  return std::min(size, count_in(options.sample));
}

Matrix measure_neighbors(const Spaces& spaces, std::span<const Index> points,
                         const NeighborLists& lists, std::size_t k, Run& run) {
  Matrix measures(points.size(), k + 1);
  const Chunks chunks{points.size(), 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t i = chunks.begin(chunk); i < chunks.end(chunk); ++i) {
      const auto neighbors = lists.of(i);
      measures(i, 0) = neighbors[k - 1].known() ? neighbors[k - 1].distance : 0;
      for (std::size_t j = 0; j < k; ++j) {
        const double ratio = neighbors[j].distance / spaces.map.exact(points[i], neighbors[j].row);
        measures(i, j + 1) = counts(ratio) ? ratio : 0;
      }
    }
  });
  return measures;
}

Matrix survey(const Spaces& spaces, std::span<const Index> points, std::size_t k, Run& run) {
  return measure_neighbors(spaces, points, find_nearest(spaces.data, points, k, run), k, run);
}

parts::Calibration calibrate(const Spaces& spaces, const CheckOptions& options,
                             const Matrix& measures, Run& run) {
  std::vector<double> radii;
  std::vector<double> ratios;
  ratios.reserve(measures.values.size());
  for (std::size_t i = 0; i < measures.rows; ++i) {
    if (i % 4096 == 0) run.poll();
    std::ranges::copy_if(measures.row(i).first(1), std::back_inserter(radii), counts);
    std::ranges::copy_if(measures.row(i).subspan(1), std::back_inserter(ratios), counts);
  }
  const Fallback fallback =
      radii.empty() || ratios.empty() ? fallback_from_any_pairs(spaces, run) : Fallback{};
  const double sigma = median(std::move(radii), fallback.radius) * spaces.data.unit();
  const double scale =
      median(std::move(ratios), fallback.ratio) * (spaces.data.unit() / spaces.map.unit());
  if (!options.scale && !counts(scale)) {
    throw InputError("the units of the map and of the data lie too far apart to be compared");
  }
  return {choose_k(options, spaces.data.size()), options.sigma.value_or(sigma),
          options.scale.value_or(scale)};
}

}  // namespace truemap
