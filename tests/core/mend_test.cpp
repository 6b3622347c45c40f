#include "truemap/mend.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "core/placing.hpp"
#include "core/reference.hpp"
#include "core/samples.hpp"
#include "space/map_search.hpp"
#include "space/space.hpp"
#include "truemap/check.hpp"
#include "truemap/error.hpp"
#include "truemap/generate.hpp"
#include "truemap/inspect.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::HasSubstr;
using testing::ThrowsMessage;

bool is_all_finite(const Matrix& map) {
  return std::ranges::all_of(map.values, [](double value) { return std::isfinite(value); });
}

void expect_both_faults_to_fall(const Data& data, const Matrix& map) {
  const MendResult mended = mend(data, map);
  const Diagnosis before = check(data, map);
  const Diagnosis after = check(data, mended.coordinates);
  EXPECT_LT(1 - after.trustworthiness, 0.7 * (1 - before.trustworthiness));
  EXPECT_GT(after.continuity, before.continuity);
  EXPECT_LT(mended.cost_after, mended.cost_before);
}

TEST(RankTables, AreCloseToTheCountedRanks) {
  // More rows than the sample has.
  const Matrix points = gaussian(3000, 6);
  const Data data(points.view());
  const Distances& distances = data.space().distances();
  truemap::Run run({});
  const RankTables tables = rank_tables(distances, *data.space().nearest(20, run), run);
  std::vector<double> errors;
  for (Index point = 0; point < 50; ++point) {
    std::vector<float> row(points.rows);
    distances.list(point, index_range(0, points.rows), row.data());
    std::ranges::sort(row);
    for (const std::size_t rank : {1, 4, 20, 30, 100, 500, 2000}) {
      const double found = std::pow(tables.look_up(tables.roots(), point, row[rank]), 2);
      if (rank <= RankTables::kListed) {
        EXPECT_NEAR(found, static_cast<double>(rank), 0.05);
      } else {
        errors.push_back(std::abs(std::log(found / static_cast<double>(rank))));
      }
    }
  }
  EXPECT_LT(quantile(errors, 0.5), 0.1);
  EXPECT_LT(quantile(errors, 0.99), 0.4);
}

TEST(RankTables, GiveTheSameDistancesByTileAsByPair) {
  const Matrix points = gaussian(100, 5);
  const Data data(points.view());
  truemap::Run run({});
  const RankTables tables =
      rank_tables(data.space().distances(), *data.space().nearest(20, run), run);
  const Space ranked(data.space(), tables, 2);
  const Matrix ranks = reference::ranks(distance_matrix(points));
  const std::vector<Index> all = index_range(0, 100);
  on_every_simd_target([&] {
    std::vector<float> tile(std::size_t{100} * 128);
    ranked.distances().columns(all)->tile(all, 0, 128, tile.data(), 128);
    std::vector<double> errors;
    for (const Index i : all) {
      EXPECT_EQ(tile[i * 128 + 100], kUnknown);
      for (Index j = 0; j < i; ++j) {
        ASSERT_NEAR(tile[i * 128 + j], ranked.distances().exact(j, i), 0.01);
        errors.push_back(
            std::abs(tile[i * 128 + j] - std::sqrt(std::min(ranks(i, j), ranks(j, i)))));
      }
    }
    // Roots run from 1 to 10. Far ones lie between random milestones, so the worst is chance.
    EXPECT_LT(quantile(errors, 0.99), 1.5);
  });
}

TEST(MapSearch, FindsWhatASortFinds) {
  for (const std::size_t dimensions : {1, 2, 3}) {
    const Positions positions = narrowed(gaussian(333, dimensions), 1);
    truemap::Run run({});
    const MapSearch search(positions, run);
    for (std::size_t place = 0; place < 333; place += 7) {
      const Index point = search.order()[place];
      std::vector<float> expected;
      for (Index other = 0; other < 333; ++other) {
        if (other != point) expected.push_back(positions.squared_gap(point, other));
      }
      std::ranges::sort(expected);
      std::array<float, 32> squares{};
      std::array<Index, 32> found{};
      search.find(positions.of(point), {squares.data(), found.data(), 32}, place);
      for (std::size_t i = 0; i < 32; ++i) {
        ASSERT_EQ(positions.squared_gap(point, found[i]), expected[i]);
      }
    }
  }
}

TEST(Mend, LowersBothFaultsOnEveryInstructionSet) {
  const Matrix points = gaussian(250, 4);
  on_every_simd_target(
      [&] { expect_both_faults_to_fall(Data(points.view()), distorted(points, 2, 0.2)); });
}

TEST(Mend, TakesMapsOfOneAndThreeAxes) {
  const Matrix points = gaussian(300, 5);
  expect_both_faults_to_fall(Data(points.view()), distorted(points, 1, 0.5));
  expect_both_faults_to_fall(Data(points.view()), distorted(points, 3, 0.5));
}

TEST(Mend, TakesAMatrixWithMissingPairs) {
  const Matrix points = gaussian(300, 4);
  const Matrix matrix = with_missing_pairs(distance_matrix(points), 9);
  expect_both_faults_to_fall(Data(matrix.view(), {.metric = Metric::Precomputed}),
                             distorted(points, 2, 0.3));
}

TEST(Mend, KeepsTheFrameAndTheUnits) {
  const Matrix points = gaussian(300, 4);
  const Data data(points.view());
  const Matrix map = distorted(points, 2, 0.2);
  const auto elsewhere = [](double value) { return 1024 * value + 65536; };
  const Matrix expected = changed(mend(data, map).coordinates, elsewhere);
  const Matrix found = mend(data, changed(map, elsewhere)).coordinates;
  EXPECT_THAT(found.values, testing::Pointwise(testing::DoubleNear(1e-6), expected.values));
}

/// Row 7 is in the middle, where points are about 0.12 apart and so ranks fix it to within that.
Matrix cloud_around_row_7() {
  Matrix points = gaussian(400, 2);
  points(7, 0) = points(7, 1) = 0;
  return points;
}

TEST(Mend, BringsAStrayPointBack) {
  const Matrix points = cloud_around_row_7();
  Matrix map = points;
  map(7, 0) += 5;
  const MendResult mended = mend(Data(points.view()), map);
  EXPECT_THAT(mended.moves.far_rows, testing::ElementsAre(7));
  EXPECT_NEAR(mended.coordinates(7, 0), points(7, 0), 0.1);
  EXPECT_NEAR(mended.coordinates(7, 1), points(7, 1), 0.1);
  EXPECT_THAT(mended.summary, HasSubstr("1 of the 400 points moved far"));
}

TEST(Mend, BringsAStrayBackFromVeryFar) {
  const Matrix points = cloud_around_row_7();
  Matrix map = points;
  map(7, 0) += 1e9;
  EXPECT_NEAR(mend(Data(points.view()), map).coordinates(7, 0), points(7, 0), 0.1);
}

TEST(Mend, TakesAGraphOfFewLinks) {
  const Matrix points = gaussian(600, 5);
  const Matrix graph = neighbor_rows(Data(points.view()), 10);
  const Data data(points.view(), {.neighbor_graph = graph.view()});
  truemap::Run run({});
  const auto nearest = data.space().nearby(RankTables::kListed, run);
  const RankTables tables = rank_tables(data.space().distances(), *nearest, run);
  std::vector<double> ranks;
  for (Index point = 0; point < points.rows; ++point) {
    const auto tenth = static_cast<float>(nearest->of(point)[9].distance);
    ranks.push_back(std::pow(tables.look_up(tables.roots(), point, tenth), 2));
  }
  EXPECT_NEAR(quantile(ranks, 0.5), 10, 1);
  expect_both_faults_to_fall(data, distorted(points, 2, 0.3));
}

TEST(Mend, LeavesAPerfectMapAsItIs) {
  Matrix grid(900, 2);
  for (std::size_t row = 0; row < 900; ++row) {
    const std::size_t line = row / 30;
    grid(row, 0) = static_cast<double>(row % 30);
    grid(row, 1) = static_cast<double>(line);
  }
  for (const Matrix& points : {gaussian(3000, 2), gaussian(4, 2), grid}) {
    Matrix turned = points;
    for (std::size_t row = 0; row < points.rows; ++row) {
      turned(row, 0) = 0.3 * points(row, 0) + 0.7 * points(row, 1) + 11;
      turned(row, 1) = 0.7 * points(row, 0) - 0.3 * points(row, 1);
    }
    const MendResult mended = mend(Data(points.view()), turned);
    EXPECT_EQ(mended.coordinates, turned);
    EXPECT_EQ(mended.cost_before, 0);
  }
}

TEST(Mend, DoesNotSpoilTheTrueChartOfARoll) {
  const Generated roll = generate("swiss-roll", {.count = 1500});
  const Data data(roll.points.view());
  const Diagnosis before = check(data, *roll.chart);
  const Diagnosis after = check(data, mend(data, *roll.chart).coordinates);
  EXPECT_GE(after.trustworthiness + after.continuity,
            before.trustworthiness + before.continuity - 1e-6);
}

TEST(Mend, LeavesAMapInOneSpotAndSaysSo) {
  const Matrix points = gaussian(500, 4);
  const Matrix spot = changed(Matrix(500, 2), [](double) { return 3; });
  const MendResult mended = mend(Data(points.view()), spot);
  EXPECT_EQ(mended.coordinates, spot);
  EXPECT_THAT(mended.summary, HasSubstr("one spot"));
}

TEST(Mend, TakesHeavyTiesAndKeepsTwinsTogether) {
  const Matrix bits = changed(gaussian(600, 6), [](double value) { return value > 0 ? 1 : 0; });
  const Data data(bits.view());
  Matrix map(600, 2);
  for (std::size_t row = 0; row < 600; ++row) {
    for (std::size_t c = 0; c < 6; ++c) map(row, c % 2) += std::sqrt(c + 2) * bits(row, c);
  }
  const MendResult mended = mend(data, map);
  EXPECT_TRUE(is_all_finite(mended.coordinates));
  EXPECT_LT(mended.cost_after, mended.cost_before);
  for (std::size_t row = 1; row < 600; ++row) {
    if (data.distance(0, row) > 0) continue;
    EXPECT_TRUE(std::ranges::equal(mended.coordinates.row(0), mended.coordinates.row(row)));
  }
}

TEST(Mend, MeasuresMovesAgainstAWidthThatNoStrayPointSets) {
  Matrix before(101, 2);
  for (std::size_t row = 0; row < 100; ++row) before(row, 0) = static_cast<double>(row);
  before(100, 1) = 1e6;
  Matrix after = before;
  after(7, 1) = 9.9;
  const Moves moves = moves_between(before, after);
  EXPECT_DOUBLE_EQ(moves.shares[7], 0.1);
  EXPECT_EQ(moves.far_rows, std::vector<Index>{7});
}

TEST(Mend, ImprovesARandomMapOfAnySize) {
  for (const std::size_t rows : {3, 4, 7, 21, 22, 32, 33, 34, 200, 201}) {
    const Matrix points = gaussian(rows, 5, rows);
    const Data data(points.view());
    const Matrix map = gaussian(rows, 2, 1000);
    const MendResult mended = mend(data, map);
    EXPECT_TRUE(is_all_finite(mended.coordinates)) << rows;
    EXPECT_LE(mended.cost_after, mended.cost_before) << rows;
    // Among a handful of points, one swap of ranks moves the scores either way by a tenth.
    if (rows <= 7) continue;
    const Diagnosis before = check(data, map);
    const Diagnosis after = check(data, mended.coordinates);
    EXPECT_GE(after.trustworthiness + after.continuity,
              before.trustworthiness + before.continuity + 0.3)
        << rows;
  }
}

TEST(Mend, KeepsThePictureOfNoiseInManyDimensions) {
  const Matrix points = gaussian(300, 500);
  const Data data(points.view());
  const Matrix map = make_map(data, {.method = "pca"}).coordinates;
  const Matrix mended = mend(data, map).coordinates;
  EXPECT_NE(mended, map);
  const auto width = [](const Matrix& of) { return std::ranges::max(distance_matrix(of).values); };
  EXPECT_NEAR(width(mended) / width(map), 1, 0.1);
  const std::vector<double> before = reference::spacings(distance_matrix(map));
  const std::vector<double> after = reference::spacings(distance_matrix(mended));
  const auto is_crowded = [&](Index row) { return after[row] < before[row] / 2; };
  EXPECT_LE(std::ranges::count_if(index_range(0, 300), is_crowded), 15);
}

TEST(Mend, MendsTheRestBesideAnOutlierOfTheData) {
  Matrix points = gaussian(300, 4);
  const Matrix map = distorted(points, 2, 0.2);
  points(0, 0) = 1e30;
  const Matrix mended = mend(Data(points.view()), map).coordinates;
  const Matrix rest = rows_of(points, 1, 300);
  const auto error = [&](const Matrix& of) {
    return 1 - check(Data(rest.view()), rows_of(of, 1, 300)).trustworthiness;
  };
  EXPECT_LT(error(mended), 0.7 * error(map));
}

TEST(Mend, NeverLowersTheMeanOfTheScoresAtTheirK) {
  int changed_maps = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Matrix points = gaussian(20, 3, seed);
    const Data data(points.view());
    const Matrix map = make_map(data, {}).coordinates;
    for (const CheckOptions& scoring : {CheckOptions{}, {.k = 1}, {.k = 4}}) {
      const Matrix mended = mend(data, map, {.check = scoring}).coordinates;
      const Diagnosis before = check(data, map, scoring);
      const Diagnosis after = check(data, mended, scoring);
      EXPECT_GE(after.trustworthiness + after.continuity,
                before.trustworthiness + before.continuity - 1e-12);
      changed_maps += mended == map ? 0 : 1;
    }
  }
  EXPECT_GT(changed_maps, 0);
}

TEST(Mend, KeepsTheVeryNearestNeighborsOfAMapThatHasThem) {
  const Matrix points = rows_of(digits(), 0, 600);
  const Data data(points.view());
  const Matrix map = make_map(data, {.method = "multiscale"}).coordinates;
  const Matrix mended = mend(data, map).coordinates;
  EXPECT_GT(check(data, mended).trustworthiness, check(data, map).trustworthiness);
  EXPECT_GT(quality_curve(data, mended).r_nx_area, quality_curve(data, map).r_nx_area);
}

TEST(Mend, GivesTheSameBitsOnAnyNumberOfThreads) {
  const Matrix points = gaussian(600, 5);
  // Near points share their far ranks.
  const ScopedThresholds lowered(thresholds_for(points.rows));
  const auto mend_on = [&](int threads) {
    return mend(Data(points.view()), distorted(points, 2, 0.3), {}, {.threads = threads})
        .coordinates;
  };
  const Matrix map = mend_on(1);
  EXPECT_EQ(mend_on(2), map);
  EXPECT_EQ(mend_on(7), map);
}

TEST(Mend, DependsOnTheSeed) {
  const Matrix points = gaussian(100, 5);
  const Data data(points.view());
  const Matrix map = distorted(points, 2, 0.3);
  EXPECT_NE(mend(data, map, {}, {.seed = 1}).coordinates, mend(data, map).coordinates);
}

TEST(Mend, TradesOneFaultForTheOther) {
  const Matrix points = gaussian(400, 5);
  const Data data(points.view());
  const Matrix map = distorted(points, 2, 0.2);
  const Diagnosis low = check(data, mend(data, map, {0.1}).coordinates);
  const Diagnosis high = check(data, mend(data, map, {0.9}).coordinates);
  EXPECT_GT(low.trustworthiness, high.trustworthiness + 0.01);
  EXPECT_GT(high.continuity, low.continuity + 0.005);
}

TEST(Mend, RefusesBadMapsAndOptions) {
  const Matrix points = gaussian(50, 12);
  const Data data(points.view());
  const auto refused = [](const char* words) {
    return ThrowsMessage<InputError>(HasSubstr(words));
  };
  EXPECT_THAT([&] { mend(data, gaussian(49, 2)); }, refused("49 rows"));
  EXPECT_THAT([&] { mend(data, gaussian(50, 11)); }, refused("at most 10"));
  EXPECT_THROW(mend(data, changed(Matrix(50, 2), [](double) { return NAN; })), InputError);
  EXPECT_THROW(mend(data, gaussian(50, 2), {1.5}), OptionError);
  EXPECT_THROW(mend(data, gaussian(50, 2), {NAN}), OptionError);
}

TEST(Mend, CanBeCancelled) {
  const Matrix points = gaussian(5000, 5);
  const RunOptions run{.on_progress = [](const Progress& now) { return now.stage != "Mending"; }};
  EXPECT_THROW(mend(Data(points.view()), distorted(points, 2, 0.3), {}, run), Cancelled);
}

}  // namespace
}  // namespace truemap
