#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "base/statistics.hpp"
#include "base/vectors.hpp"
#include "core/samples.hpp"
#include "diagnose/score_table.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;

constexpr std::size_t kIntervalRows = 900;

Matrix ratings(std::size_t questions, std::uint64_t seed) {
  return changed(uniform(kIntervalRows, questions, seed),
                 [](double x) { return std::floor(4 * x); });
}

Matrix presences(std::size_t cols, double share, std::uint64_t seed) {
  return changed(uniform(kIntervalRows, cols, seed), [=](double x) { return x < share ? 1 : 0; });
}

/// With the two scores that even an exact check takes from a sample of the pairs.
Diagnosis check_all_pairs(const Data& data, const Matrix& map) {
  Diagnosis exact = check(data, map, {.sample = "all"});
  std::vector<double> in_data;
  std::vector<double> in_map;
  std::vector<double> stretches;
  for (std::size_t i = 0; i < map.rows; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      in_data.push_back(data.distance(i, j));
      in_map.push_back(std::sqrt(squared_gap(map.row(i), map.row(j))));
      if (in_data.back() > 0) stretches.push_back(in_map.back() / in_data.back());
    }
  }
  truemap::Run run({});
  exact.distance_spearman = spearman(in_data, in_map, run);
  exact.median_stretch = median(stretches, 0);
  return exact;
}

/// An estimate without an interval claims to be exact.
bool holds(const Diagnosis& found, const ScoreInfo& score, double exact) {
  const auto ends = found.intervals.find(std::string(score.name));
  if (ends == found.intervals.end()) return found.*score.value == exact;
  const double rounding = 1e-12 * std::abs(exact);
  return ends->second.low - rounding <= exact && exact <= ends->second.high + rounding;
}

TEST(Intervals, HoldOnTiedBinarySparseAndNoisyData) {
  constexpr int kTables = 3;
  constexpr int kSeeds = 5;
  const std::map<std::string, Matrix (*)(std::uint64_t)> kinds{
      {"tied", [](std::uint64_t seed) { return ratings(5, seed); }},
      {"binary", [](std::uint64_t seed) { return presences(16, 0.5, seed); }},
      {"sparse", [](std::uint64_t seed) { return presences(100, 0.04, seed); }},
      {"noisy", [](std::uint64_t seed) { return gaussian(kIntervalRows, 60, seed); }}};
  const ScopedThresholds lowered(thresholds_for(kIntervalRows));
  std::map<std::string_view, int> in_all;
  for (const auto& [kind, make] : kinds) {
    std::map<std::string_view, int> in_kind;
    for (std::uint64_t table = 0; table < kTables; ++table) {
      const Matrix rows = make(table);
      const Data data(rows.view());
      const Matrix map = make_map(data, {.method = "pca"}).coordinates;
      const Diagnosis exact = check_all_pairs(data, map);
      for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
        const Diagnosis found =
            check(data, map, {.sample = "100"}, {.seed = table * kSeeds + seed});
        for (const ScoreInfo& score : kScores) {
          in_kind[score.name] += holds(found, score, exact.*score.value) ? 1 : 0;
        }
        // An interval holds trivially if it is wide. Scores from 0 to 1 are read to two decimals.
        EXPECT_GT(found.intervals.at("continuity").low, found.continuity - 0.02) << kind;
        EXPECT_GT(found.intervals.at("tear_stress").low, 0) << kind;
      }
    }
    for (const auto& [score, count] : in_kind) {
      // Intervals of 95% miss five times in 15 with a chance of 0.06%.
      EXPECT_GE(count, kTables * kSeeds - 4) << score << " on " << kind << " data";
      in_all[score] += count;
    }
  }
  // 90% of 60. Intervals of just 95% would miss that with a chance of 3%, but those of that kind
  // come from pairs that are the same on every processor, and the others have room to spare.
  for (const auto& [score, count] : in_all) EXPECT_GE(count, 54) << score;
}

TEST(Intervals, RestOnTheExactScaleWhereMostRowsAreCopies) {
  const ScopedThresholds lowered(thresholds_for(kIntervalRows));
  const Matrix rows = ratings(3, 1);
  const Data data(rows.view());
  const Matrix map = make_map(data, {.method = "pca"}).coordinates;
  const Diagnosis exact = check(data, map, {.sample = "all"});
  const Diagnosis found = check(data, map, {.sample = "100"});
  EXPECT_TRUE(found.estimated);
  EXPECT_EQ(found.scale, exact.scale);
  EXPECT_EQ(found.sigma, exact.sigma);
  EXPECT_FALSE(found.intervals.contains("scale"));
  // With exact lists on both sides, no neighbour is counted wrongly.
  EXPECT_DOUBLE_EQ(found.neighbors_kept, exact.neighbors_kept);
}

TEST(Intervals, AreNarrowerWhereTheScaleIsGiven) {
  const ScopedThresholds lowered(thresholds_for(kIntervalRows));
  const Matrix rows = presences(16, 0.5, 1);
  const Data data(rows.view());
  const Matrix map = make_map(data, {.method = "pca"}).coordinates;
  const Diagnosis found = check(data, map, {.sample = "100"});
  const Diagnosis given =
      check(data, map, {.sigma = found.sigma, .scale = found.scale, .sample = "100"});
  EXPECT_TRUE(found.intervals.contains("scale"));
  EXPECT_FALSE(given.intervals.contains("scale"));
  EXPECT_EQ(given.false_neighbor_stress, found.false_neighbor_stress);
  EXPECT_LT(found.intervals.at("false_neighbor_stress").low,
            given.intervals.at("false_neighbor_stress").low);
  EXPECT_GT(found.intervals.at("false_neighbor_stress").high,
            given.intervals.at("false_neighbor_stress").high);
}

}  // namespace
}  // namespace truemap
