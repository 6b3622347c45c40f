#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/samples.hpp"
#include "space/kd_tree.hpp"
#include "truemap/check.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;

/// Ten overlapping groups, sorted by group.
Matrix groups(std::size_t rows) {
  const Matrix centers = gaussian(10, 8, 2);
  Matrix points = gaussian(rows, 8);
  for (std::size_t at = 0; at < points.values.size(); ++at) {
    points.values[at] += 2 * centers(at / 8 * 10 / rows, at % 8);
  }
  return points;
}

MapOptions by_levels(std::string method = "local-mds") {
  return {.method = std::move(method), .engine = Engine::Multilevel};
}

Matrix top_rows(Matrix matrix, std::size_t rows) {
  matrix.rows = rows;
  matrix.values.resize(rows * matrix.cols);
  return matrix;
}

class EachStressMethod : public testing::TestWithParam<const char*> {};

TEST_P(EachStressMethod, IsAsGoodByLevelsAsOverAllPairs) {
  const Matrix points = groups(3000);
  const Data data(points.view());
  const Diagnosis exact = check(data, make_map(data, {.method = GetParam()}).coordinates);
  const Diagnosis found = check(data, make_map(data, by_levels(GetParam())).coordinates);
  // Sampling pairs costs local-mds 0.003, and the others under 0.002. CCA tears by chance: two
  // seeds of one engine differ by about 0.015. Each is allowed twice as much.
  const std::string method = GetParam();
  const double allowed = method == "cca" ? 0.03 : method == "local-mds" ? 0.006 : 0.004;
  EXPECT_GT(found.trustworthiness, exact.trustworthiness - allowed);
  EXPECT_GT(found.continuity, exact.continuity - allowed);
  if (method == "sammon") {
    EXPECT_LT(found.sammon_stress, 1.02 * exact.sammon_stress);
  }
}

INSTANTIATE_TEST_SUITE_P(Multilevel, EachStressMethod,
                         testing::Values("local-mds", "dd-hds", "sammon", "cca"));

TEST(Multilevel, GivesTheSameBitsOnAnyNumberOfThreads) {
  const Matrix points = groups(1100);
  const ScopedThresholds three_levels({.exact_rows = 500, .first_level = 200});
  const auto map_on = [&](int threads) {
    return make_map(Data(points.view()), by_levels(), {.threads = threads}).coordinates;
  };
  const Matrix map = map_on(1);
  EXPECT_EQ(map_on(2), map);
  EXPECT_EQ(map_on(7), map);
}

TEST(Multilevel, RecoversFlatDataInItsOwnDimensionsOnEverySimdTarget) {
  for (const int dimensions : {1, 2, 3}) {
    const Matrix points = gaussian(140, static_cast<std::size_t>(dimensions));
    const Data data(points.view());
    MapOptions options = by_levels();
    options.dimensions = dimensions;
    on_every_simd_target(
        [&] { EXPECT_LT(check(data, make_map(data, options).coordinates).sammon_stress, 1e-5); });
  }
}

TEST(Multilevel, TakesARadiusAndAStepOnEitherDistance) {
  const Matrix points = gaussian(800, 2);
  const ScopedThresholds two_levels({.first_level = 400});
  const Data data(points.view());
  for (MapOptions options : {by_levels(), by_levels("dd-hds")}) {
    options.weight = Weight::Step;
    if (options.method == "local-mds") options.radius = 0.5;
    EXPECT_GT(check(data, make_map(data, options).coordinates).neighbors_kept, 0.95);
  }
}

TEST(Multilevel, LeavesTheOthersAloneBesideTwinsAndAFarPoint) {
  const Matrix clean = groups(2400);
  const Data clean_data(clean.view());
  const Diagnosis usual = check(clean_data, make_map(clean_data, by_levels()).coordinates);

  Matrix points = clean;
  points.rows = 2 * clean.rows;
  for (std::size_t at = 0; at < clean.values.size(); ++at)
    points.values.push_back(clean(0, at % 8));
  points(points.rows - 1, 0) = 1e7;
  const Matrix map = make_map(Data(points.view()), by_levels()).coordinates;
  const Diagnosis found = check(clean_data, top_rows(map, clean.rows));
  EXPECT_NEAR(found.trustworthiness, usual.trustworthiness, 0.005);
  EXPECT_NEAR(found.continuity, usual.continuity, 0.005);
  EXPECT_EQ(map(3000, 0), map(0, 0));
  EXPECT_NEAR(map(map.rows - 1, 0) - map(0, 0), 1e7, 100);
}

TEST(Multilevel, MapsTwoDistinctRows) {
  Matrix points(50, 1);
  for (std::size_t row = 0; row < 25; ++row) points(row, 0) = 3;
  const Matrix map = make_map(Data(points.view()), by_levels()).coordinates;
  EXPECT_NEAR(std::hypot(map(0, 0) - map(49, 0), map(0, 1) - map(49, 1)), 3, 1e-3);
}

/// Each row's 20 nearest, itself and a blank.
Matrix own_graph(const Data& data, const Matrix& points) {
  const Diagnosis found = check(data, points, {.k = 20, .keep_neighbors = true});
  Matrix graph(points.rows, 22);
  for (std::size_t row = 0; row < points.rows; ++row) {
    for (std::size_t i = 0; i < 20; ++i)
      graph(row, 19 - i) = found.true_neighbors[row * 20 + i].row;
    graph(row, 20) = static_cast<double>(row);
    graph(row, 21) = -1;
  }
  return graph;
}

TEST(GivenGraph, TakesThePlaceOfTheSearch) {
  const Matrix points = groups(400);
  const Data data(points.view());
  Matrix graph = own_graph(data, points);
  const auto map_with_graph = [&](const MapOptions& options) {
    return make_map(Data(points.view(), {.neighbor_graph = graph.view()}), options).coordinates;
  };
  EXPECT_EQ(map_with_graph({}), make_map(data).coordinates);
  for (std::size_t row = 0; row < points.rows; ++row) std::fill_n(&graph(row, 0), 12, -1);
  EXPECT_EQ(map_with_graph({}), make_map(data, {.neighbors = 8}).coordinates);
  MapOptions fewer = by_levels();
  fewer.neighbors = 8;
  EXPECT_EQ(map_with_graph(by_levels()), make_map(data, fewer).coordinates);
}

TEST(GivenGraph, OfOtherRowsIsRefused) {
  const Matrix points = gaussian(400, 3);
  const Matrix others = gaussian(400, 3, 2);
  const Matrix graph = own_graph(Data(points.view()), points);
  const auto prepare = [](const Matrix& rows, const Matrix& links) {
    return Data(rows.view(), {.neighbor_graph = links.view()});
  };
  EXPECT_THROW(prepare(others, graph), InputError);
  EXPECT_THROW(prepare(points, top_rows(graph, 399)), InputError);
  EXPECT_THROW(prepare(points, changed(graph, [](double row) { return row + 1; })), InputError);
  EXPECT_THROW(prepare(points, changed(graph, [](double row) { return row / 2; })), InputError);
}

TEST(KdTree, AmongManyBlocksListsAllThatAreNearAndFewOthers) {
  constexpr float kReach = 0.5F;
  truemap::Run run({});
  const Positions positions = narrowed(gaussian(40'000, 2), 1);
  KdTree tree(positions, 1, run);
  tree.measure(positions, std::vector(positions.size(), kReach), run);
  std::vector<KdTree::Range> near;
  for (const std::size_t block : {0, 12'345, 20'000}) {
    tree.find_near(block, near);
    for (std::size_t other = 0; other < positions.size(); ++other) {
      const float gap = std::sqrt(positions.squared_gap(tree.order()[block], tree.order()[other]));
      const auto next = std::ranges::upper_bound(near, other, {}, &KdTree::Range::end);
      const bool is_listed = next != near.end() && next->begin <= other;
      ASSERT_TRUE(is_listed ? gap < 1.26F * kReach : gap > 0.999F * kReach) << gap;
    }
  }
}

}  // namespace
}  // namespace truemap
