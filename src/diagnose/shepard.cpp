#include "diagnose/shepard.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "diagnose/student.hpp"
#include "space/pair_sample.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

/// By Fisher's transformation, with the variance of Bonett and Wright (2000). That is too small
/// where ρ hangs on a few pairs, so the spread among batches of the pairs counts too.
Interval spearman_interval(const DistancePairs& pairs, double rho, Run& run) {
  constexpr std::size_t kBatches = 32;
  if (!pairs.sampled || std::abs(rho) >= 1) return {rho, rho};
  const std::size_t count = pairs.in_data.size();
  double sum = 0;
  double squares = 0;
  for (std::size_t batch = 0; batch < kBatches; ++batch) {
    DistancePairs some;
    for (std::size_t i = batch; i < count; i += kBatches) {
      some.in_data.push_back(pairs.in_data[i]);
      some.in_map.push_back(pairs.in_map[i]);
    }
    const double offset = spearman(some.in_data, some.in_map, run) - rho;
    sum += offset;
    squares += offset * offset;
  }
  const double variance = std::max(squares - sum * sum / kBatches, 0.0) / (kBatches - 1);
  const double observed = student_quantile(kBatches - 1) * std::sqrt(variance / kBatches);
  const double margin = 1.96 * std::sqrt((1 + rho * rho / 2) / static_cast<double>(count - 3));
  return {std::max(std::min(std::tanh(std::atanh(rho) - margin), rho - observed), -1.0),
          std::min(std::max(std::tanh(std::atanh(rho) + margin), rho + observed), 1.0)};
}

/// From the binomial distribution of the count below the true median.
Interval median_interval(const std::vector<double>& sample) {
  const double margin = std::min(0.5, 1 / std::sqrt(static_cast<double>(sample.size())));
  return {quantile(sample, 0.5 - margin), quantile(sample, 0.5 + margin)};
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
  std::vector<double> stretches;
  for (std::size_t i = 0; i < pairs.in_data.size(); ++i) {
    if (pairs.in_data[i] > 0) stretches.push_back(pairs.in_map[i] / pairs.in_data[i]);
  }
  if (diagnosis.estimated) {
    diagnosis.intervals["distance_spearman"] =
        spearman_interval(pairs, diagnosis.distance_spearman, run);
    if (pairs.sampled && !stretches.empty())
      diagnosis.intervals["median_stretch"] = median_interval(stretches);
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
