#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/statistics.hpp"
#include "base/vectors.hpp"
#include "core/placing.hpp"
#include "core/samples.hpp"
#include "multiscale/rank_weights.hpp"
#include "multiscale/repulsion.hpp"
#include "spectral/axes.hpp"
#include "truemap/check.hpp"
#include "truemap/error.hpp"
#include "truemap/inspect.hpp"
#include "truemap/map.hpp"
#include "truemap/sweep.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::FloatNear;
using testing::Pointwise;

Matrix map_of(const Data& data, MapOptions options = {}, const RunOptions& run = {}) {
  options.method = "multiscale";
  Matrix map = make_map(data, options, run).coordinates;
  EXPECT_TRUE(std::ranges::all_of(map.values, [](double value) { return std::isfinite(value); }));
  return map;
}

/// A random map scores 0.5, and a perfect one 1.
void expect_few_faults(const Matrix& points, const Matrix& map) {
  const Diagnosis found = check(Data(points.view()), map);
  EXPECT_GT(found.trustworthiness, 0.9);
  EXPECT_GT(found.continuity, 0.9);
}

/// Row i is in group i % `groups`, and the groups lie on a line.
Matrix far_groups(std::size_t rows, std::size_t groups) {
  Matrix points = gaussian(rows, 6);
  for (std::size_t row = 0; row < rows; ++row) {
    points(row, 0) += 100 * static_cast<double>(row % groups);
  }
  return points;
}

Index nearest_to(std::span<const double> position, const Matrix& map, Index skipped) {
  std::vector<Index> rows(map.rows);
  std::iota(rows.begin(), rows.end(), 0);
  std::erase(rows, skipped);
  return std::ranges::min(rows, {}, [&](Index row) { return squared_gap(position, map.row(row)); });
}

TEST(RankWeights, SumToOneAndAreSharedInATie) {
  std::array<float, 4> distinct{};
  weigh_by_rank(std::array<RankSample, 4>{{{1}, {2}, {3}, {4, 7}}}, 10, distinct);
  EXPECT_NEAR(std::accumulate(distinct.begin(), distinct.end(), 0.0), 1, 1e-6);
  EXPECT_GT(distinct[0], distinct[1]);
  EXPECT_GT(distinct[1], distinct[2]);

  std::array<float, 4> tied{};
  weigh_by_rank(std::array<RankSample, 4>{{{1}, {1}, {3}, {4, 7}}}, 10, tied);
  const float shared = (distinct[0] + distinct[1]) / 2;
  EXPECT_THAT(tied, Pointwise(FloatNear(1e-6F), {shared, shared, distinct[2], distinct[3]}));
}

TEST(Repulsion, IsCloseToTheSumOverAllPairsOnEveryInstructionSet) {
  for (const std::size_t axes : {2, 3}) {
    const Positions positions = narrowed(gaussian(1500, axes), 0.1);
    std::vector<double> exact(positions.values.size());
    double total = 0;
    for (Index i = 0; i < positions.size(); ++i) {
      for (Index j = 0; j < positions.size(); ++j) {
        const double q = i == j ? 0 : 1 / (1.0 + positions.squared_gap(i, j));
        total += q;
        for (std::size_t axis = 0; axis < axes; ++axis) {
          exact[i * axes + axis] += q * q * (positions.of(i)[axis] - positions.of(j)[axis]);
        }
      }
    }
    on_every_simd_target([&] {
      truemap::Run run({});
      Positions forces = positions;
      // Barnes-Hut at its usual angle is right to a few percent.
      EXPECT_NEAR(Repulsion(positions, run).compute(positions, forces, run), total, 0.05 * total);
      const std::vector<double> found(forces.values.begin(), forces.values.end());
      EXPECT_LT(std::sqrt(squared_gap(found, exact) / dot(exact, exact)), 0.05);
    });
  }
}

TEST(Multiscale, KeepsTheNeighborsOfDigitsAsTsneDoesAndMoreOfTheLayout) {
  const Data data(digits().view());
  const Matrix map = map_of(data);
  const Diagnosis found = check(data, map);
  // openTSNE 1.0.4's scores, less the margins that the manual promises.
  EXPECT_GT(found.trustworthiness, 0.9910 - 0.002);
  EXPECT_GT(found.continuity, 0.9859 - 0.002);
  EXPECT_GT(found.distance_spearman, 0.508);
  EXPECT_GT(quality_curve(data, map).r_nx_area, 0.540);
}

TEST(Multiscale, KeepsNeighborsOnEveryInstructionSet) {
  const Matrix points = uniform(300, 3);
  on_every_simd_target([&] { expect_few_faults(points, map_of(Data(points.view()))); });
}

TEST(Multiscale, KeepsALineStraight) {
  const Matrix line = padded_to(uniform(600, 1), 5);
  // That is 1 only where the map's distances are in the order of the line's.
  EXPECT_GT(check(Data(line.view()), map_of(Data(line.view()))).distance_spearman, 0.99);
}

TEST(Multiscale, TradesNeighborsForTheLayoutByItsAnchor) {
  const Matrix points = rows_of(digits(), 0, 600);
  const Data data(points.view());
  const Diagnosis loose = check(data, map_of(data, {.anchor = 0}));
  const Diagnosis firm = check(data, map_of(data, {.anchor = 1}));
  EXPECT_GT(firm.distance_spearman, loose.distance_spearman + 0.05);
  EXPECT_GT(loose.neighbors_kept, firm.neighbors_kept + 0.02);
  EXPECT_THROW(map_of(data, {.anchor = 1.5}), OptionError);
}

TEST(Multiscale, HoldsTheLayoutThatItIsGiven) {
  // In the data the groups come in the order 0, 1, 2. The start has 1, 2, 0.
  const Matrix points = far_groups(300, 3);
  Matrix start = gaussian(300, 2);
  for (std::size_t row = 0; row < 300; ++row) {
    start(row, 1) += 10 * static_cast<double>((row + 2) % 3);
  }
  const Matrix map = map_of(Data(points.view()), {.init = start, .anchor = 0.5});
  for (std::size_t row = 0; row < 300; row += 3) {
    EXPECT_LT(map(row + 1, 1), map(row + 2, 1));
    EXPECT_LT(map(row + 2, 1), map(row, 1));
  }
}

TEST(Multiscale, TradesFalseNeighborsForTearsAlongASweep) {
  const Matrix points = gaussian(400, 6);
  const Sweep swept = sweep(Data(points.view()), {.steps = 2, .map = {.method = "multiscale"}});
  const Diagnosis& low = swept.entries.front().diagnosis;
  const Diagnosis& high = swept.entries.back().diagnosis;
  EXPECT_GT(low.trustworthiness, high.trustworthiness);
  EXPECT_GT(high.continuity, low.continuity);
}

TEST(Multiscale, KeepsTheGroupsOfAGraphInManyPiecesApart) {
  const Matrix points = far_groups(900, 15);
  const Matrix map = map_of(Data(points.view()));
  for (Index row = 0; row < 900; ++row) {
    EXPECT_EQ(nearest_to(map.row(row), map, row) % 15, row % 15);
  }
}

TEST(Multiscale, SetsAFarOutlierAsideAndMapsTheRest) {
  const Matrix points = gaussian(300, 3);
  for (const double far : {1e4, 1e30}) {
    const Matrix outlier = changed(Matrix(1, 3), [&](double) { return far; });
    const Matrix map = map_of(Data(stacked(points, outlier).view()));
    expect_few_faults(points, rows_of(map, 0, 300));
    // The rest fill most of the picture.
    const double whole = std::ranges::max(distance_matrix(map).values);
    EXPECT_GT(std::ranges::max(distance_matrix(rows_of(map, 0, 300)).values), whole / 3);
  }
}

TEST(Multiscale, KeepsUnrelatedOutliersApart) {
  Matrix points = gaussian(600, 3);
  for (std::size_t row = 0; row < 4; ++row) points(row, row % 3) = 1e6;
  const Matrix e = distance_matrix(map_of(Data(points.view())));
  const double width = std::ranges::max(e.values);
  EXPECT_GT(std::min({e(0, 1), e(0, 2), e(1, 2)}), width / 2);
  EXPECT_LT(e(0, 3), width / 100);
}

TEST(Multiscale, RefusesToPlaceWhereAnOutlierDrownsTheDistances) {
  Matrix points = gaussian(100, 3);
  points(0, 0) = 1e30;
  const Model model = fit(points.view(), {.method = "multiscale"});
  EXPECT_THAT([&] { placed(model, gaussian(5, 3, 2).view()); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("correct or remove it")));
}

TEST(Multiscale, IsNotFlattenedByOneWideGap) {
  Matrix points = rows_of(digits(), 0, 600);
  for (std::size_t row = 0; row < 36; ++row) points(row, 5) = -9999;
  Matrix bulk = rows_of(map_of(Data(points.view())), 36, 600);
  center(bulk);
  const double along_first = sum_of_squares(first_columns(bulk, 1)) / sum_of_squares(bulk);
  EXPECT_NEAR(along_first, 0.5, 0.4);
}

TEST(Multiscale, FindsAnOutlierAmongMissingPairs) {
  const Matrix points = gaussian(300, 3);
  for (const std::size_t missing : {0, 1}) {
    Matrix matrix = distance_matrix(stacked(points, Matrix(1, 3)));
    for (std::size_t row = 0; row < 300; ++row) {
      matrix(300, row) = matrix(row, 300) = row % 2 == missing ? NAN : 1e30;
    }
    const Matrix map = map_of(Data(matrix.view(), {.metric = Metric::Precomputed}));
    expect_few_faults(points, rows_of(map, 0, 300));
  }
}

TEST(Multiscale, KeepsARowWithOneKnownDistanceInItsGroup) {
  // More rows than the start's sample has.
  Matrix matrix = distance_matrix(far_groups(1800, 3));
  for (std::size_t row = 0; row < 30; ++row) {
    for (std::size_t other = 0; other < 1800; ++other) {
      if (other != row && other != row + 30) matrix(row, other) = matrix(other, row) = NAN;
    }
  }
  const Matrix map = map_of(Data(matrix.view(), {.metric = Metric::Precomputed}));
  for (Index row = 0; row < 30; ++row) {
    EXPECT_EQ(nearest_to(map.row(row), rows_of(map, 30, 1800), 1800) % 3, row % 3);
  }
}

TEST(Multiscale, TakesMissingPairs) {
  const Matrix points = gaussian(300, 3);
  const Matrix matrix = with_missing_pairs(distance_matrix(points), 3);
  expect_few_faults(points, map_of(Data(matrix.view(), {.metric = Metric::Precomputed})));
}

TEST(Multiscale, TakesHeavyTies) {
  const Matrix grid = changed(uniform(500, 3), [](double value) { return std::floor(5 * value); });
  expect_few_faults(grid, map_of(Data(grid.view())));
}

TEST(Multiscale, MakesNoClumpsOfRowsThatAreAllEquallyFarApart) {
  Matrix corners(200, 200);
  for (std::size_t row = 0; row < 200; ++row) corners(row, row) = 1;
  const Matrix e = distance_matrix(map_of(Data(corners.view())));
  // In an evenly filled disc, a share p of the pairs is closer than about √p radii.
  EXPECT_NEAR(quantile(e.values, 0.2) / quantile(e.values, 0.1), std::numbers::sqrt2, 0.12);
}

TEST(Multiscale, KeepsTheOrderOfDistancesAmongFewRows) {
  for (std::size_t rows = 3; rows <= 30; ++rows) {
    const Matrix points = gaussian(rows, 2, rows);
    const Data data(points.view());
    EXPECT_GT(check(data, map_of(data)).distance_spearman, 0.9) << rows;
  }
}

TEST(Multiscale, MapsSparseRowsByEveryMetric) {
  on_counts_by_every_metric([](const Matrix& counts, const Matrix&, Metric metric) {
    const SparseMatrix sparse = as_sparse(counts);
    const Data data(sparse.view(), {.metric = metric});
    const Matrix projected = make_map(data, {.method = "classical-mds"}).coordinates;
    EXPECT_GT(quality_curve(data, map_of(data)).r_nx_area,
              quality_curve(data, projected).r_nx_area);
  });
}

TEST(Multiscale, PlacesARowOnOneSideOfAGapAndNotInIt) {
  const Matrix points = far_groups(200, 2);
  const Model model = fit(points.view(), {.method = "multiscale", .anchor = 0});
  const Matrix& map = model.info().map.coordinates;
  Matrix halfway(1, 6);
  halfway(0, 0) = 50;
  const Matrix at = placed(model, halfway.view());
  const double to_map = squared_gap(at.row(0), map.row(nearest_to(at.row(0), map, 200)));
  EXPECT_LT(std::sqrt(to_map), 0.1 * std::sqrt(squared_gap(map.row(0), map.row(1))));
}

TEST(Multiscale, CanBeCancelledWhileItMaps) {
  const RunOptions run{.on_progress = [](const Progress& now) { return now.stage != "Mapping"; }};
  EXPECT_THROW(map_of(Data(gaussian(3000, 5).view()), {}, run), Cancelled);
}

}  // namespace
}  // namespace truemap
