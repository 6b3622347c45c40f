#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/samples.hpp"
#include "manifold/isomap.hpp"
#include "manifold/unfolding.hpp"
#include "spectral/axes.hpp"
#include "truemap/error.hpp"
#include "truemap/generate.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;
using testing::ThrowsMessage;

MapResult mapped(const Matrix& points, const MapOptions& options, const RunOptions& run = {}) {
  return make_map(Data(points.view()), options, run);
}

/// How far `map` is from `chart` after turning, with no rescaling, as a share of the chart's size.
double chart_error(Matrix chart, const Matrix& map) {
  Matrix off = align(map, chart);
  for (std::size_t at = 0; at < off.values.size(); ++at) off.values[at] -= chart.values[at];
  center(chart);
  return std::sqrt(sum_of_squares(off) / sum_of_squares(chart));
}

Matrix unit_ring(std::size_t count) {
  Matrix ring(count, 2);
  for (std::size_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
    ring(i, 0) = std::cos(angle);
    ring(i, 1) = std::sin(angle);
  }
  return ring;
}

/// Evenly spaced along half a circle, in the first two of three axes.
Matrix half_ring(std::size_t count) {
  const Matrix ring = unit_ring(2 * count);
  Matrix arc(count, 3);
  for (std::size_t i = 0; i < count; ++i) std::ranges::copy(ring.row(i), arc.row(i).begin());
  return arc;
}

Matrix square_grid(std::size_t side) {
  Matrix grid(side * side, 2);
  for (std::size_t i = 0; i < grid.rows; ++i) {
    const std::size_t line = i / side;
    grid(i, 0) = static_cast<double>(line);
    grid(i, 1) = static_cast<double>(i % side);
  }
  return grid;
}

Matrix with_unit_spread(Matrix map) {
  center(map);
  multiply(map, 1 / std::sqrt(sum_of_squares(map)));
  return map;
}

class GraphMethod : public testing::TestWithParam<std::string> {
 protected:
  static MapResult map_of(const Matrix& points, const RunOptions& run = {}) {
    return mapped(points, {.method = GetParam()}, run);
  }
};

TEST_P(GraphMethod, KeepsARingRoundThoughItsEigenvaluesRepeat) {
  // LTSA sees no ring in tangent lines, but this one's tangent planes are its own plane.
  const Matrix ring = unit_ring(200);
  EXPECT_LT(chart_error(with_unit_spread(ring), with_unit_spread(map_of(ring).coordinates)), 1e-2);
}

TEST_P(GraphMethod, KeepsAnExactlyFlatSquare) {
  const Matrix grid = square_grid(15);
  const MapResult result = map_of(grid);
  // The walk's modes are cosines, which crowd the edges.
  EXPECT_LT(chart_error(with_unit_spread(grid), with_unit_spread(result.coordinates)),
            GetParam() == "diffusion-map" ? 0.15 : 0.02);
  EXPECT_THAT(result.notes, IsEmpty());
}

TEST_P(GraphMethod, MapsFewPoints) {
  for (const std::size_t count : {3, 4, 10}) {
    const Matrix points = gaussian(count, 2);
    const Matrix map = map_of(points).coordinates;
    EXPECT_GT(sum_of_squares(map), 1e-3) << count;
    if (GetParam() == "isomap" || GetParam() == "mvu") {
      // MVU stops within 0.1% of the sum of squares, which is 3% of a length.
      EXPECT_LT(chart_error(points, map), GetParam() == "mvu" ? 0.03 : 1e-6) << count;
    }
  }
}

TEST_P(GraphMethod, MapsDuplicatesAsIfEachCameOnce) {
  const Matrix points = generate("s-curve", {.count = 200}).points;
  Matrix repeated = points;
  for (; repeated.rows < 260; ++repeated.rows) {
    repeated.values.insert(repeated.values.end(), points.row(7).begin(), points.row(7).end());
  }
  Matrix map = map_of(repeated).coordinates;
  EXPECT_TRUE(std::ranges::equal(map.row(259), map.row(7)));
  map.values.resize((map.rows = 200) * 2);
  EXPECT_LT(chart_error(map_of(points).coordinates, map), 1e-3);
}

TEST_P(GraphMethod, BridgesPiecesAndGivesTheirSizes) {
  Matrix points = gaussian(100, 2);
  for (std::size_t row = 70; row < 100; ++row) points(row, 0) += 50;
  const MapResult result = map_of(points);
  EXPECT_THAT(result.notes, Contains(HasSubstr("2 pieces, of 70 and 30 points")));
  const Matrix e = distance_matrix(result.coordinates);
  double within = 0;
  double across = 0;
  for (std::size_t row = 0; row < 30; ++row) {
    within += e(row, row + 30);
    across += e(row, row + 70);
  }
  EXPECT_GT(across, within);
}

TEST_P(GraphMethod, GivesTheSameMapFromAMatrixAndInAnyUnits) {
  const Matrix points = generate("s-curve", {.count = 200}).points;
  const Matrix expected = with_unit_spread(map_of(points).coordinates);
  const Matrix d = distance_matrix(points);
  const Data data(d.view(), {.metric = Metric::Precomputed});
  EXPECT_LT(
      chart_error(expected, with_unit_spread(make_map(data, {.method = GetParam()}).coordinates)),
      2e-3);
  for (const double unit : {1e30, 1e-30}) {
    const Matrix map = map_of(changed(points, [&](double x) { return x * unit; })).coordinates;
    EXPECT_LT(chart_error(expected, with_unit_spread(map)), 2e-3) << unit;
  }
}

TEST_P(GraphMethod, GivesTheSameBitsOnAnyThreads) {
  const Matrix points = generate("swiss-roll", {.count = 530, .noise = 0.1}).points;
  const Matrix alone = map_of(points, {.threads = 1}).coordinates;
  EXPECT_EQ(map_of(points, {.threads = 2}).coordinates, alone);
  EXPECT_EQ(map_of(points, {.threads = 7}).coordinates, alone);
}

INSTANTIATE_TEST_SUITE_P(Manifold, GraphMethod,
                         testing::Values("isomap", "ltsa", "diffusion-map", "mvu"),
                         without_hyphens);

TEST(Isomap, UnrollsWithTrueLengthsFromAllPointsOrLandmarks) {
  const Generated roll = generate("swiss-roll", {.count = 2000});
  EXPECT_LT(chart_error(*roll.chart, mapped(roll.points, {.method = "isomap"}).coordinates), 0.05);
  const MapOptions few{.method = "isomap", .landmarks = 50};
  const MapResult result = mapped(roll.points, few, {.threads = 1});
  EXPECT_LT(chart_error(*roll.chart, result.coordinates), 0.06);
  EXPECT_THAT(result.summary, HasSubstr("50 random landmarks"));
  EXPECT_EQ(mapped(roll.points, few, {.threads = 7}).coordinates, result.coordinates);
}

TEST(Isomap, LandmarksLoseNothingWherePathsAreStraight) {
  const Matrix points = gaussian(40, 2);
  const MapResult result = mapped(points, {.method = "isomap", .neighbors = 39, .landmarks = 5});
  EXPECT_LT(chart_error(points, result.coordinates), 1e-5);
}

TEST(Isomap, MapsAMatrixOfShortDistancesAlone) {
  const Matrix points = gaussian(150, 2);
  const Matrix d =
      changed(distance_matrix(points), [](double x) { return x < 2 ? x : std::nan(""); });
  const Data data(d.view(), {.metric = Metric::Precomputed});
  EXPECT_LT(chart_error(points, make_map(data, {.method = "isomap"}).coordinates), 0.1);
}

TEST(Ltsa, SaysThatALineHasOneAxis) {
  Matrix line(30, 2);
  for (std::size_t i = 0; i < 30; ++i) line(i, 0) = line(i, 1) = std::sqrt(static_cast<double>(i));
  const MapResult result = mapped(line, {.method = "ltsa"});
  EXPECT_THAT(result.notes, Contains(HasSubstr("only 1 of the map's 2 axes")));
  EXPECT_LT(chart_error(line, result.coordinates), 1e-6);
}

TEST(Ltsa, SaysWhenTheMapIsNotFixed) {
  EXPECT_THAT(mapped(gaussian(100, 3), {.method = "ltsa", .neighbors = 2}).notes,
              Contains(HasSubstr("overlap too little")));
}

TEST(DiffusionMap, HasTheRingsKnownEigenvalue) {
  // With two neighbours of weight w, the walk's slowest modes have (1 + 2w cos θ) / (1 + 2w).
  const double angle = 2 * std::numbers::pi / 20;
  const double weight = std::exp(-std::pow(2 * std::sin(angle / 2) / 0.5, 2));
  const double value = (1 + 2 * weight * std::cos(angle)) / (1 + 2 * weight);
  const MapResult result =
      mapped(unit_ring(20),
             {.method = "diffusion-map", .neighbors = 2, .bandwidth = 0.5, .diffusion_time = 3});
  EXPECT_NEAR(sum_of_squares(result.coordinates), 40 * std::pow(value, 6), 1e-9);
  EXPECT_THAT(result.summary, HasSubstr("bandwidth 0.5 "));
}

/// Whether the eigensolver copes with nearly equal eigenvalues depends on rounding. Either way, the
/// user must hear of the option.
std::vector<std::string> notes_or_refusal(const Matrix& rows, const MapOptions& options) {
  try {
    return mapped(rows, options).notes;
  } catch (const InputError& error) {
    return {error.what()};
  }
}

TEST(UnclearAxes, AreBlamedOnTheOptionThatCausesThem) {
  const Matrix square = uniform(400, 2);
  for (const double bandwidth : {0.003, 0.005, 0.01}) {
    EXPECT_THAT(notes_or_refusal(square, {.method = "diffusion-map", .bandwidth = bandwidth}),
                Contains(HasSubstr("bandwidth")));
  }
  EXPECT_THAT(notes_or_refusal(uniform(2000, 2), {.method = "lle", .neighbors = 3}),
              Contains(HasSubstr("overlap too little")));
}

TEST(DiffusionMap, SaysWhenAGivenBandwidthCutsPointsOff) {
  EXPECT_THAT(mapped(gaussian(200, 2), {.method = "diffusion-map", .bandwidth = 0.01}).notes,
              Contains(HasSubstr("Raise the bandwidth")));
}

TEST(Mvu, PullsAChainStraight) {
  const MapResult result =
      mapped(half_ring(30), {.method = "mvu", .dimensions = 1, .neighbors = 2});
  // Each end's link to its second neighbour is a little shorter than the two that it spans.
  const double step = 2 * std::sin(std::numbers::pi / 60);
  EXPECT_NEAR(sum_of_squares(result.coordinates), step * step * 30 * (30 * 30 - 1) / 12, 0.05);
  EXPECT_THAT(result.notes, IsEmpty());
}

TEST(Mvu, FindsAnOptimumOfMoreAxesThanItStartsWith) {
  // All links of a regular simplex are taut, and it has a sum of squares of n − 1.
  Matrix corners(14, 14);
  for (std::size_t i = 0; i < 14; ++i) corners(i, i) = 1;
  const MapResult result = mapped(corners, {.method = "mvu", .dimensions = 13, .neighbors = 13});
  EXPECT_NEAR(sum_of_squares(result.coordinates), 13, 0.02);
}

TEST(Mvu, TellsWhenItStopsShort) {
  const Matrix points = generate("swiss-roll", {.count = 500}).points;
  const Data data(points.view());
  truemap::Run run({});
  const Manifold manifold(data.space(), 8, run);
  const Matrix start = isomap(manifold.graph(), 3, 50, run);
  const Unfolding early = unfold(manifold.graph(), start, 1, run);
  const Unfolding late = unfold(manifold.graph(), start, 2000, run);
  EXPECT_FALSE(early.converged);
  EXPECT_TRUE(late.converged);
  EXPECT_NEAR(sum_of_squares(late.points) / sum_of_squares(early.points), 1, early.gap);
}

TEST(Geodesic, GoesRoundARing) {
  const Matrix ring = unit_ring(70);
  const double step = 2 * std::sin(std::numbers::pi / 70);
  on_every_simd_target([&] {
    const Data data(ring.view(), {.geodesic = 2});
    for (std::size_t from = 0; from < 70; ++from) {
      for (std::size_t steps = 0; steps <= 35; ++steps) {
        ASSERT_NEAR(data.distance(from, (from + steps) % 70), step * static_cast<double>(steps),
                    1e-5);
      }
    }
  });
}

TEST(Geodesic, MakesClassicalScalingIsomapAndUnrollsForSammon) {
  const Generated roll = generate("s-curve", {.count = 400});
  const Data data(roll.points.view(), {.geodesic = kDefaultGraphNeighbors});
  const Matrix isomap = mapped(roll.points, {.method = "isomap"}).coordinates;
  EXPECT_THAT(make_map(data, {.method = "classical-mds"}).coordinates.values,
              Pointwise(DoubleNear(1e-6), isomap.values));
  EXPECT_EQ(make_map(data, {.method = "isomap"}).coordinates, isomap);
  EXPECT_LT(chart_error(*roll.chart, make_map(data, {.method = "sammon"}).coordinates), 0.07);
}

TEST(Manifold, RefusesBadOptionsAndTooManyRows) {
  EXPECT_THROW(validate(MapOptions{.method = "isomap", .landmarks = 2}), OptionError);
  EXPECT_THROW(validate(MapOptions{.method = "ltsa", .landmarks = 20}), OptionError);
  EXPECT_THROW(validate(MapOptions{.method = "diffusion-map", .bandwidth = 0}), OptionError);
  EXPECT_THROW(validate(MapOptions{.method = "diffusion-map", .diffusion_time = -1}), OptionError);
  const Matrix points = gaussian(100'001, 1);
  EXPECT_THROW(Data(points.view(), {.geodesic = 0}), OptionError);
  EXPECT_THAT([&] { Data(points.view(), {.geodesic = 5}); },
              ThrowsMessage<InputError>(HasSubstr("at most 30000 rows")));
  const Data data(points.view());
  EXPECT_THAT([&] { make_map(data, {.method = "mvu"}); },
              ThrowsMessage<InputError>(HasSubstr("at most 100000 rows")));
  EXPECT_THAT([&] { make_map(data, {.method = "isomap", .landmarks = 40'000}); },
              ThrowsMessage<InputError>(HasSubstr("at most 30000 landmarks")));
}

}  // namespace
}  // namespace truemap
