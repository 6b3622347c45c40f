#include <gtest/gtest.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "base/thresholds.hpp"
#include "core/samples.hpp"
#include "diagnose/estimate_lists.hpp"
#include "truemap/check.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using namespace testing_support;

bool covers(const Diagnosis& estimate, const std::string& name, double value) {
  return estimate.intervals.at(name).low <= value && value <= estimate.intervals.at(name).high;
}

TEST(Estimate, RanksThePointsAsTheExactScoresDo) {
  const Matrix points = gaussian(9000, 4);
  const Data data(points.view());
  const Matrix map = distorted(points, 2, 0.1);
  const Diagnosis exact = check(data, map);
  const Diagnosis found = check(data, map, {.sample = "300"});
  EXPECT_FALSE(exact.estimated);
  EXPECT_TRUE(exact.intervals.empty());
  EXPECT_TRUE(found.estimated);
  EXPECT_EQ(found.sampled_points, 300);
  truemap::Run run({});
  for (const auto scores : {&PointScores::trustworthiness, &PointScores::continuity,
                            &PointScores::false_neighbor_pressure, &PointScores::tear_pressure,
                            &PointScores::pressure}) {
    EXPECT_GT(spearman(found.points.*scores, exact.points.*scores, run), 0.95);
  }
  EXPECT_NEAR(found.trustworthiness, exact.trustworthiness, 0.003);
  EXPECT_NEAR(found.continuity, exact.continuity, 0.001);
  EXPECT_NEAR(found.tear_stress / exact.tear_stress, 1, 0.05);
  EXPECT_NEAR(found.false_neighbor_stress / exact.false_neighbor_stress, 1, 0.05);
  EXPECT_NEAR(found.sammon_stress / exact.sammon_stress, 1, 0.05);
}

TEST(Estimate, HasNarrowIntervalsThatCoverTheExactScores) {
  const Matrix points = gaussian(500, 5);
  const Data data(points.view());
  const Matrix map = distorted(points, 2, 0.2);
  const Diagnosis exact = check(data, map);
  int covered = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Diagnosis found = check(data, map, {.sample = "100"}, {.seed = seed});
    covered += static_cast<int>(covers(found, "trustworthiness", exact.trustworthiness)) +
               static_cast<int>(covers(found, "continuity", exact.continuity)) +
               static_cast<int>(covers(found, "sammon_stress", exact.sammon_stress));
    EXPECT_FALSE(covers(found, "trustworthiness", exact.trustworthiness + 0.01));
  }
  // Of 60 intervals of 95%, 57 cover on average, give or take 1.7.
  EXPECT_GE(covered, 51);
}

TEST(Estimate, ListsTheTrueNearestInAMapAndTheFirstOfManyTwins) {
  const ScopedThresholds lowered({.exact_rows = 100});
  truemap::Run run({});
  for (const std::size_t twins : {0, 60}) {
    Matrix map = gaussian(400, 2);
    for (std::size_t row = 1; row < twins; ++row)
      std::ranges::copy(map.row(0), map.row(5 * row).begin());
    const auto distances = map_distances(map, map.rows, run);
    const ListsInMap lists(map, *distances, 7, run);
    const NeighborLists exact = find_all_nearest(*distances, 8, run);
    std::vector<Neighbor> list;
    for (Index row = 0; row < map.rows; ++row) {
      EXPECT_TRUE(std::ranges::equal(lists.of(row, list), exact.of(row))) << twins << ", " << row;
    }
  }
}

TEST(Estimate, IsTheDefaultBeyondTheStatedSize) {
  const Matrix points = gaussian(kMostExactRows + 1, 2);
  EXPECT_EQ(check(Data(points.view()), points).sampled_points, kDefaultSample);
}

TEST(Estimate, GivesTheSameBitsOnAnyThreads) {
  const Matrix points = gaussian(1500, 2);
  const ScopedThresholds lowered(thresholds_for(points.rows));
  const Matrix map = distorted(points, 2, 0.05);
  const Diagnosis one = check(Data(points.view()), map, {.keep_neighbors = true}, {.threads = 1});
  const Diagnosis seven = check(Data(points.view()), map, {.keep_neighbors = true}, {.threads = 7});
  EXPECT_TRUE(one.estimated);
  EXPECT_EQ(one.continuity, seven.continuity);
  EXPECT_EQ(one.points.pressure, seven.points.pressure);
  EXPECT_EQ(one.map_neighbors, seven.map_neighbors);
}

TEST(Estimate, IsPerfectForAPerfectMapAndPoorForACollapsedOne) {
  const Matrix points = gaussian(800, 2);
  const Data data(points.view());
  const Diagnosis perfect = check(data, points, {.sample = "50"});
  EXPECT_EQ(perfect.trustworthiness, 1);
  EXPECT_EQ(perfect.continuity, 1);
  const Matrix spot(800, 2);
  EXPECT_NEAR(check(data, spot, {.sample = "200"}).continuity, check(data, spot).continuity, 0.02);
}

TEST(Estimate, TakesOnlyAWholeCountAndIsExactWhereThatIsAll) {
  for (const char* bad : {"0", "1", "-5", "2.5", "ten", "", "99999999999999999999999"}) {
    EXPECT_THROW(validate(CheckOptions{.sample = bad}), OptionError) << bad;
  }
  const Matrix points = gaussian(60, 3);
  EXPECT_FALSE(check(Data(points.view()), points, {.sample = "60"}).estimated);
}

}  // namespace
}  // namespace truemap
