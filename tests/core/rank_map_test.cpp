#include <gmock/gmock.h>

#include <cmath>

#include "base/statistics.hpp"
#include "core/reference.hpp"
#include "core/samples.hpp"
#include "truemap/map.hpp"
#include "truemap/sweep.hpp"

namespace truemap {
namespace {

using namespace testing_support;

class RankMapByEngine : public testing::TestWithParam<Engine> {
 protected:
  static Matrix map_of(const Matrix& points) {
    return make_map(Data(points.view()), {.method = "rank", .engine = GetParam()}).coordinates;
  }
};

TEST_P(RankMapByEngine, BeatsUmapOnDigits) {
  // umap-learn scores 0.989 and 0.985, with a correlation of 0.4.
  const Diagnosis found = check(Data(digits().view()), map_of(digits()));
  EXPECT_GT(found.trustworthiness, 0.990);
  EXPECT_GT(found.continuity, 0.985);
  EXPECT_GT(found.distance_spearman, 0.5);
}

TEST_P(RankMapByEngine, KeepsTwinsTogetherAmongHeavyTies) {
  const Matrix bits = changed(gaussian(600, 8), [](double value) { return value > 0 ? 1 : 0; });
  const Matrix in_data = distance_matrix(bits);
  const Matrix in_map = distance_matrix(map_of(bits));
  const double width = std::ranges::max(in_map.values);
  ASSERT_TRUE(std::isfinite(width) && width > 0);
  double widest_twins = 0;
  for (std::size_t pair = 0; pair < in_data.values.size(); ++pair) {
    if (in_data.values[pair] == 0) widest_twins = std::max(widest_twins, in_map.values[pair]);
  }
  EXPECT_EQ(widest_twins, 0);
}

INSTANTIATE_TEST_SUITE_P(RankMap, RankMapByEngine,
                         testing::Values(Engine::Exact, Engine::Multilevel));

TEST(RankMap, CopesWithExtremeUnitsAndOffsets) {
  const Matrix points = gaussian(150, 2);
  for (const auto& [unit, offset] : {std::pair{1e30, 0.0}, {1e-30, 0.0}, {1e-3, 1e9}}) {
    const Matrix odd = changed(points, [u = unit, o = offset](double x) { return o + u * x; });
    const Matrix map = make_map(Data(odd.view()), {.method = "rank"}).coordinates;
    EXPECT_GT(check(Data(points.view()), map).trustworthiness, 0.99) << unit;
  }
}

TEST(RankMap, CollapsesNoClusterOfNoiseInManyDimensions) {
  Matrix points = gaussian(800, 300);
  for (std::size_t row = 0; row < points.rows; ++row) points(row, row % 4) += 15;
  const Matrix map = make_map(Data(points.view()), {.method = "rank"}).coordinates;
  // A pixel of a plot is about a thousandth of its width.
  const double pixel = std::ranges::max(distance_matrix(map).values) / 1000;
  EXPECT_GT(quantile(reference::spacings(distance_matrix(map)), 0.05), pixel);
}

TEST(RankMap, KeepsTheOrderOfThreeRows) {
  Matrix points(3, 1);
  points.values = {0, 1, 5};
  const Matrix e = distance_matrix(make_map(Data(points.view()), {.method = "rank"}).coordinates);
  EXPECT_GT(e(0, 1), 0);
  EXPECT_LT(e(0, 1), e(0, 2));
}

TEST(RankMap, TradesFalseNeighborsForTearsAlongASweep) {
  const Matrix points = gaussian(500, 6);
  const Sweep swept = sweep(Data(points.view()), {.steps = 2, .map = {.method = "rank"}});
  const Diagnosis& first = swept.entries.at(0).diagnosis;
  const Diagnosis& last = swept.entries.at(1).diagnosis;
  EXPECT_GT(first.trustworthiness, last.trustworthiness + 0.02);
  EXPECT_GT(last.continuity, first.continuity + 0.02);
}

}  // namespace
}  // namespace truemap
