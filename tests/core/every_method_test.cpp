// What holds for all methods. One that is added to the table joins these tests by itself.

#include <gmock/gmock.h>

#include <cmath>

#include "core/placing.hpp"
#include "core/samples.hpp"
#include "spectral/axes.hpp"
#include "truemap/check.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;

/// For flat data, which has a perfect map. A random map scores 0.5, and a perfect one 1.
void expect_neighbors_kept(const Matrix& points, const Matrix& map) {
  const Diagnosis found = check(Data(points.view()), map, {.k = 5});
  EXPECT_GT(found.trustworthiness, 0.9);
  EXPECT_GT(found.continuity, 0.9);
}

class EveryMethod : public testing::TestWithParam<std::string> {
 protected:
  static Matrix map_of(const Matrix& points, int dimensions = 2, const RunOptions& run = {}) {
    return make_map(Data(points.view()), {.method = GetParam(), .dimensions = dimensions}, run)
        .coordinates;
  }

  /// Enough for several chunks of work. GP-LVM's chunks are small, and its time is cubic.
  static std::size_t many_rows() { return GetParam() == "gplvm" ? 70 : 270; }

  static Matrix expect_same_bits_on_any_threads(const Matrix& points) {
    Matrix alone = map_of(points, 2, {.seed = 5, .threads = 1});
    EXPECT_EQ(map_of(points, 2, {.seed = 5, .threads = 2}), alone);
    EXPECT_EQ(map_of(points, 2, {.seed = 5, .threads = 7}), alone);
    return alone;
  }
};

TEST_P(EveryMethod, KeepsNeighborsInTheDatasOwnDimensions) {
  for (const int dimensions : {1, 2, 3, 5}) {
    SCOPED_TRACE(dimensions);
    const Matrix points = uniform(67, static_cast<std::size_t>(dimensions));
    if (dimensions > 3 &&
        (GetParam() == "som" || GetParam() == "gtm" || GetParam() == "multiscale")) {
      EXPECT_THROW(map_of(points, dimensions), InputError);
      continue;
    }
    if (dimensions == 1 && GetParam() == "hessian-lle") {
      // On a line a patch gives one equation, and many points have the same patch.
      EXPECT_THAT(make_map(Data(points.view()), {.method = GetParam(), .dimensions = 1}).notes,
                  testing::Contains(testing::HasSubstr("one of many that fit")));
      continue;
    }
    const Matrix map = map_of(points, dimensions);
    EXPECT_EQ(map.cols, points.cols);
    expect_neighbors_kept(points, map);
  }
}

TEST_P(EveryMethod, MapsAMatrixOfDistances) {
  const Matrix points = uniform(70, 2);
  const Matrix d = distance_matrix(points);
  const Data data(d.view(), {.metric = Metric::Precomputed});
  expect_neighbors_kept(points, make_map(data, {.method = GetParam()}).coordinates);
}

TEST_P(EveryMethod, CopesWithExtremeUnitsOffsetsAndConstantColumns) {
  const Matrix plane = uniform(50, 2);
  for (const Matrix& rows : {padded_to(plane, 4), changed(plane, [](double x) { return x * 1e30; }),
                             changed(plane, [](double x) { return x * 1e-30; }),
                             changed(plane, [](double x) { return x / 100 + 1e9; })}) {
    SCOPED_TRACE(rows(0, 0));
    expect_neighbors_kept(plane, map_of(rows));
  }
}

TEST_P(EveryMethod, KeepsThreeRowsApartOrSaysHowManyItNeeds) {
  Matrix rows(3, 4);
  rows.values = {0, 0, 0, 1, 3, 0, 0, 1, 0, 0, 4, 1};
  if (GetParam() == "hessian-lle") {
    EXPECT_THAT([&] { map_of(rows); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("at least 6 distinct rows")));
    return;
  }
  // The shortest side is 0.6 of the longest.
  const Matrix e = distance_matrix(map_of(rows));
  EXPECT_GT(std::min({e(0, 1), e(0, 2), e(1, 2)}), 0.1 * std::ranges::max(e.values));
}

TEST_P(EveryMethod, KeepsTwinsTogether) {
  // Ten pairs, and one row that comes more often than a point has neighbours.
  Matrix points = gaussian(85, 10);
  const auto original = [](std::size_t row) { return row < 60 ? row - 50 : 30; };
  for (std::size_t row = 50; row < points.rows; ++row) {
    std::ranges::copy(points.row(original(row)), points.row(row).begin());
  }
  const Matrix e = distance_matrix(map_of(points));
  const double width = std::ranges::max(e.values);
  // The stress methods and the rank map move each twin by itself.
  const auto* info = &*std::ranges::find(methods(), GetParam(), &MethodInfo::name);
  const double allowed = info->offers("engine") ? 1e-3 : 1e-6;
  for (std::size_t row = 50; row < points.rows; ++row) {
    EXPECT_LT(e(row, original(row)), allowed * width) << row;
  }
}

TEST_P(EveryMethod, CanBeCancelled) {
  const RunOptions run{.on_progress = [](const Progress&) { return false; }};
  EXPECT_THROW(map_of(gaussian(50, 3), 2, run), Cancelled);
}

TEST_P(EveryMethod, GivesTheSameBitsOnAnyThreads) {
  expect_same_bits_on_any_threads(rows_of(digits(), 0, many_rows()));
}

TEST_P(EveryMethod, TakesTheWaysOfLargeDataWithTheSameBitsOnAnyThreads) {
  const ScopedThresholds lowered(thresholds_for(many_rows()));
  const Matrix points = uniform(many_rows(), 2);
  expect_neighbors_kept(points, expect_same_bits_on_any_threads(points));
}

INSTANTIATE_TEST_SUITE_P(Map, EveryMethod, testing::ValuesIn(method_names()), without_hyphens);

}  // namespace
}  // namespace truemap
