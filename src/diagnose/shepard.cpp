#include "diagnose/shepard.hpp"

#include <cmath>

#include "base/statistics.hpp"
#include "space/pair_sample.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

/// By Fisher's transformation, with the variance of Bonett and Wright (2000).
Interval spearman_interval(const Diagnosis& diagnosis) {
  const double rho = diagnosis.distance_spearman;
  if (diagnosis.sampled_pairs == 0 || std::abs(rho) >= 1) return {rho, rho};
  const double margin =
      1.96 * std::sqrt((1 + rho * rho / 2) / static_cast<double>(diagnosis.sampled_pairs - 3));
  return {std::tanh(std::atanh(rho) - margin), std::tanh(std::atanh(rho) + margin)};
}

}  // namespace

DistancePairs sample_distance_pairs(const Spaces& spaces, Run& run) {
  // Gives ρ a standard error of about 0.001.
  constexpr std::size_t kPairs = 200'000;
  const PairSample sample = sample_pairs(spaces.data.size(), kPairs, run.seed());
  const std::vector<double> d = exact_distances(spaces.data, sample, run);
  const std::vector<double> e = exact_distances(spaces.map, sample, run);
  DistancePairs pairs{.sampled = !sample.complete};
  for (std::size_t i = 0; i < d.size(); ++i) {
    if (d[i] == kUnknown) continue;
    pairs.in_data.push_back(d[i] * spaces.data.unit());
    pairs.in_map.push_back(e[i] * spaces.map.unit());
  }
  return pairs;
}

void score_distance_pairs(const Spaces& spaces, Diagnosis& diagnosis, Run& run) {
  const DistancePairs pairs = sample_distance_pairs(spaces, run);
  diagnosis.distance_spearman = spearman(pairs.in_data, pairs.in_map, run);
  diagnosis.sampled_pairs = pairs.sampled ? pairs.in_data.size() : 0;
  if (diagnosis.estimated) diagnosis.intervals["distance_spearman"] = spearman_interval(diagnosis);
  std::vector<double> stretches;
  for (std::size_t i = 0; i < pairs.in_data.size(); ++i) {
    if (pairs.in_data[i] > 0) stretches.push_back(pairs.in_map[i] / pairs.in_data[i]);
  }
  diagnosis.median_stretch = median(std::move(stretches), 0);
}

DistancePairs distance_pairs(const Data& data, const Matrix& map, const RunOptions& run) {
  Run work(run);
  work.begin("Sampling distances");
  return sample_distance_pairs({data.space().distances(), *map_distances(map, data.size(), work)},
                               work);
}

}  // namespace truemap
