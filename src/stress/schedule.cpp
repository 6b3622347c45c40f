#include "stress/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"
#include "space/pair_sample.hpp"

namespace truemap {
namespace {

constexpr double kFirstLocality = 0.9;

/// From 1 to 0 over the first 70% of the run, with the cube of the time left.
double breadth(double time) { return std::pow(std::max(0.0, 1 - time / 0.7), 3); }

double data_share_of(Terms terms, const MapOptions& options) {
  if (terms == Terms::Blend) return options.tradeoff.value_or(kDefaultTradeoff);
  return terms == Terms::Map ? 0 : 1;
}

}  // namespace

DistanceSummary summarize_distances(const Distances& distances, Run& run) {
  constexpr std::size_t kPairs = 20'000;
  // One such pair would decide the mean and the deviation alone.
  constexpr double kOutlierFactor = 30;
  std::vector<double> sample =
      exact_distances(distances, sample_pairs(distances.size(), kPairs, run.seed()), run);
  std::vector<double> positive = sample;
  std::erase_if(positive, [](double distance) { return distance == 0 || distance == kUnknown; });
  if (positive.empty()) return {1, 0, 1, 1};

  const double outlying = kOutlierFactor * quantile(positive, 0.9);
  const auto is_outlying = [&](double distance) { return distance > outlying; };
  std::erase_if(sample, is_outlying);
  std::erase_if(positive, is_outlying);
  const auto count = static_cast<double>(sample.size());
  const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / count;
  double squares = 0;
  for (const double distance : sample) squares += (distance - mean) * (distance - mean);
  return {mean, std::sqrt(squares / count), quantile(positive, 0.01), quantile(positive, 0.98)};
}

std::vector<float> neighbor_radii(const NeighborLists& lists, std::size_t k, double fallback) {
  std::vector<double> reaches(lists.entries.size() / lists.k);
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    for (const Neighbor& neighbor : lists.of(i).first(k)) {
      if (neighbor.known()) reaches[i] = neighbor.distance;
    }
  }
  return radii_from(reaches, fallback);
}

std::vector<float> radii_from(std::span<const double> radii, double fallback) {
  const auto usable = [](double radius) { return radius > 0; };
  std::vector<double> usable_radii;
  std::ranges::copy_if(radii, std::back_inserter(usable_radii), usable);
  const double typical = median(std::move(usable_radii), fallback);

  constexpr double kJustAbove = 1 + 1e-4;
  std::vector<float> result(radii.size());
  std::ranges::transform(radii, result.begin(), [&](double radius) {
    return static_cast<float>((usable(radius) ? radius : typical) * kJustAbove);
  });
  return result;
}

Schedule::Schedule(const Recipe& recipe, const MapOptions& options, const DistanceSummary& summary)
    : recipe_(recipe),
      summary_(summary),
      data_share_(data_share_of(recipe.terms, options)),
      final_locality_(options.locality.value_or(kDefaultLocality)) {}

kernels::Weighting Schedule::weighting(double time) const {
  kernels::Weighting weighting{recipe_.weight, recipe_.terms == Terms::Either,
                               static_cast<float>(data_share_), static_cast<float>(summary_.mean)};
  if (recipe_.weight == Weight::Sigmoid) {
    const double locality = std::lerp(final_locality_, kFirstLocality, breadth(time));
    const double middle = summary_.mean - 2 * (1 - locality) * summary_.deviation;
    weighting.length = static_cast<float>(std::max(middle, 0.0));
    weighting.width =
        static_cast<float>(std::max(2 * locality * summary_.deviation, 1e-3 * summary_.mean));
  }
  return weighting;
}

float Schedule::radius(double time, float final_radius) const {
  const double first = std::max<double>(summary_.high, final_radius);
  return static_cast<float>(std::lerp(static_cast<double>(final_radius), first, breadth(time)));
}

float Schedule::rate(double time) const {
  constexpr double kFirst = 0.5;
  const double last = recipe_.weight == Weight::Inverse ? 0.002 : 0.01;
  return static_cast<float>(kFirst * std::pow(last / kFirst, time));
}

}  // namespace truemap
