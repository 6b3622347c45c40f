#include "truemap/check.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/reference.hpp"
#include "core/samples.hpp"
#include "truemap/check_parts.hpp"
#include "truemap/error.hpp"
#include "truemap/inspect.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

MATCHER(RelativelyNear, "") {
  const auto [found, expected] = arg;
  return std::abs(found - expected) <= 1e-3 * expected + 1e-9;
}

void expect_same_scores(const Diagnosis& found, const Diagnosis& expected) {
  const auto exact = [](const Diagnosis& of) {
    return std::vector{of.trustworthiness,   of.continuity, of.neighbors_kept, of.r_nx,
                       of.distance_spearman, of.sigma,      of.scale};
  };
  const auto stresses = [](const Diagnosis& of) {
    return std::vector{of.tear_stress, of.false_neighbor_stress, of.sammon_stress};
  };
  EXPECT_THAT(exact(found), Pointwise(DoubleNear(1e-9), exact(expected)));
  EXPECT_THAT(stresses(found), Pointwise(RelativelyNear(), stresses(expected)));
  for (const auto score : {&PointScores::trustworthiness, &PointScores::continuity}) {
    EXPECT_THAT(found.points.*score, Pointwise(DoubleNear(1e-12), expected.points.*score));
  }
  for (const auto pressure : {&PointScores::tear_pressure, &PointScores::false_neighbor_pressure,
                              &PointScores::pressure}) {
    EXPECT_THAT(found.points.*pressure, Pointwise(RelativelyNear(), expected.points.*pressure));
  }
}

void expect_agreement(const Matrix& points, const Matrix& map, int k) {
  const Diagnosis expected = reference::diagnose(distance_matrix(points), distance_matrix(map), k);
  ASSERT_LT(expected.trustworthiness, 0.99);
  on_every_simd_target(
      [&] { expect_same_scores(check(Data(points.view()), map, {.k = k}), expected); });
}

TEST(Check, AgreesWithTheReferenceAtAwkwardSizes) {
  for (const std::size_t rows : {15, 33, 131, 499}) {
    const Matrix points = gaussian(rows, 7);
    expect_agreement(points, distorted(points, 2, 0.3), 12);
  }
  const Matrix points = gaussian(203, 37);
  expect_agreement(points, distorted(points, 1, 0.1), 1);
  expect_agreement(points, distorted(points, 5, 0.1), 60);
}

TEST(Check, BreaksTiesByRowInBothSpaces) {
  const auto rounded = [](double value) { return std::round(value); };
  const Matrix points = changed(gaussian(301, 5), rounded);
  const Matrix map = changed(distorted(points, 2, 1), rounded);
  expect_agreement(points, map, 12);
  EXPECT_THAT(check(Data(points.view()), map).notes, Contains(HasSubstr("heavily tied")));
}

TEST(Check, RanksDifferencesThatAFloatCannotHold) {
  Matrix points = gaussian(150, 4);
  const Matrix map = distorted(points, 2, 0.3);
  for (std::size_t row = 0; row < 50; ++row) points(row, 0) += 1e9;
  const Diagnosis expected = reference::diagnose(distance_matrix(points), distance_matrix(map), 12);
  const Diagnosis found = check(Data(points.view()), map);
  EXPECT_THAT(found.points.trustworthiness,
              Pointwise(DoubleNear(1e-12), expected.points.trustworthiness));
  EXPECT_THAT(found.points.continuity, Pointwise(DoubleNear(1e-12), expected.points.continuity));
  EXPECT_THAT(found.points.pressure, Pointwise(RelativelyNear(), expected.points.pressure));
}

TEST(Check, TakesAMatrixOfDistances) {
  const Matrix points = gaussian(101, 6);
  const Matrix d = distance_matrix(points, Metric::Manhattan);
  const Matrix map = distorted(points, 2, 0.2);
  expect_same_scores(check(Data(d.view(), {.metric = Metric::Precomputed}), map),
                     reference::diagnose(d, distance_matrix(map), 12));
}

TEST(Check, GivesAPerfectMapExactlyOneWithDuplicatesToo) {
  Matrix points = gaussian(333, 2);
  for (std::size_t row = 100; row < 140; ++row) {
    std::ranges::copy(points.row(row % 3), points.row(row).begin());
  }
  const Matrix mirrored = changed(points, [](double value) { return -4 * value; });
  on_every_simd_target([&] {
    const Diagnosis found = check(Data(points.view()), mirrored);
    EXPECT_THAT((std::vector{found.trustworthiness, found.continuity, found.neighbors_kept,
                             found.r_nx, found.distance_spearman, found.scale * 4}),
                Each(1));
    EXPECT_THAT(found.points.pressure, Each(0));
    EXPECT_LT(found.sammon_stress, 1e-12);
    EXPECT_THAT(worst_points(found.points, 5), testing::IsEmpty());
  });
}

TEST(Check, GivesACollapsedMapNoCredit) {
  const Diagnosis found = check(Data(digits().view()), Matrix(digits().rows, 2));
  EXPECT_LT(found.trustworthiness, 0.6);
  EXPECT_LT(found.continuity, 0.6);
  EXPECT_EQ(found.distance_spearman, 0);
  EXPECT_EQ(found.sammon_stress, 1);
}

TEST(Check, LeavesMissingPairsOut) {
  const Matrix points = gaussian(60, 2);
  Matrix d = distance_matrix(points);
  for (std::size_t j = 5; j < 60; ++j) d(0, j) = d(j, 0) = std::nan("");
  const Diagnosis found = check(Data(d.view(), {.metric = Metric::Precomputed}), points);
  EXPECT_THAT((std::vector{found.trustworthiness, found.continuity, found.neighbors_kept}),
              Each(1));
  EXPECT_THAT(found.points.pressure, Each(DoubleNear(0, 1e-9)));
}

TEST(Check, MarksRhoAsSampledAndComesCloseToTheWhole) {
  const Matrix points = gaussian(700, 5);
  const Matrix map = distorted(points, 2, 0.3);
  const Diagnosis found = check(Data(points.view()), map);
  EXPECT_GT(found.sampled_pairs, 0);
  EXPECT_NEAR(
      found.distance_spearman,
      reference::diagnose(distance_matrix(points), distance_matrix(map), 12).distance_spearman,
      0.006);
}

TEST(Check, GivesTheSameBitsOnAnyThreadsAndInParts) {
  const Matrix points = gaussian(700, 9);
  const Matrix map = distorted(points, 2, 0.3);
  const auto bits = [](const Diagnosis& of) {
    return std::tuple(of.trustworthiness, of.tear_stress, of.sammon_stress, of.distance_spearman,
                      of.scale, of.points.pressure, of.points.continuity);
  };
  const Data data(points.view());
  const Diagnosis whole = check(data, map, {}, {.threads = 1});
  for (const int threads : {2, 7}) {
    EXPECT_EQ(bits(check(Data(points.view()), map, {}, {.threads = threads})), bits(whole));
  }

  const auto stacked = [](const auto& part) {
    Matrix all = part(parts::RowRange{0, 123});
    const Matrix rest = part(parts::RowRange{123, 700});
    all.values.insert(all.values.end(), rest.values.begin(), rest.values.end());
    all.rows += rest.rows;
    return all;
  };
  const auto calibration = parts::calibrate(
      data, map, {}, stacked([&](auto rows) { return parts::survey_rows(data, map, {}, rows); }));
  const Matrix scores =
      stacked([&](auto rows) { return parts::score_rows(data, map, calibration, rows); });
  EXPECT_EQ(bits(parts::merge(data, map, {}, calibration, scores)), bits(whole));
}

TEST(Check, LowersADefaultKAndRefusesAGivenOne) {
  const Matrix points = gaussian(10, 3);
  const Data data(points.view());
  const Diagnosis found = check(data, distorted(points, 2, 0));
  EXPECT_EQ(found.k, 4);
  EXPECT_THAT(found.notes, Contains(HasSubstr("k was lowered from 12 to 4")));
  EXPECT_THAT([&] { check(data, points, {.k = 9}); },
              ThrowsMessage<InputError>("k is 9, but 10 rows allow at most 8"));
  EXPECT_THAT([&] { check(data, Matrix(9, 2)); },
              ThrowsMessage<InputError>("the map has 9 rows, but the data has 10"));
}

TEST(Check, NamesAMovedPointFirst) {
  const Matrix points = gaussian(200, 2);
  Matrix map = points;
  map(17, 0) = -points(17, 0) + 3;
  EXPECT_EQ(worst_points(check(Data(points.view()), map).points, 3).front(), 17);
}

TEST(Inspect, ListsNeighborsWithBothRanks) {
  const Matrix points = gaussian(90, 5);
  const Matrix map = distorted(points, 2, 0.5);
  const Matrix data_ranks = reference::ranks(distance_matrix(points));
  const Matrix map_ranks = reference::ranks(distance_matrix(map));
  const Data data(points.view());
  const Neighborhood around = neighborhood(data, map, 40, 5);
  const Diagnosis found = check(data, map, {.k = 5, .keep_neighbors = true});
  for (Index place = 0; place < 5; ++place) {
    const RankedPoint in_data = around.true_neighbors.at(place);
    const RankedPoint in_map = around.map_neighbors.at(place);
    EXPECT_THAT((std::vector<double>{data_ranks(40, in_data.row), map_ranks(40, in_map.row),
                                     1.0 * in_data.data_rank, 1.0 * in_map.map_rank}),
                Each(place + 1));
    EXPECT_EQ(in_data.map_rank, map_ranks(40, in_data.row));
    EXPECT_EQ(in_map.data_rank, data_ranks(40, in_map.row));
    EXPECT_EQ(found.true_neighbors[200 + place], in_data);
    EXPECT_EQ(found.map_neighbors[200 + place], in_map);
  }
}

TEST(Inspect, CurveAgreesWithACheckAtEveryK) {
  const Matrix points =
      changed(gaussian(64, 5), [](double value) { return std::round(3 * value); });
  const Matrix map = distorted(points, 2, 1);
  const Data data(points.view());
  const QualityCurve curve = quality_curve(data, map);
  EXPECT_EQ(curve.sampled_points, 0);
  EXPECT_EQ(curve.k.back(), 30);
  for (std::size_t i = 0; i < curve.k.size(); ++i) {
    const Diagnosis at = check(data, map, {.k = curve.k[i]});
    EXPECT_THAT((std::vector{curve.trustworthiness[i], curve.continuity[i], curve.r_nx[i]}),
                Pointwise(DoubleNear(1e-12), {at.trustworthiness, at.continuity, at.r_nx}));
  }
  double area = 0;
  double weights = 0;
  for (int k = 1; k <= 62; ++k) {
    area += check(data, map, {.k = k}).r_nx / k;
    weights += 1.0 / k;
  }
  EXPECT_NEAR(curve.r_nx_area, area / weights, 1e-12);
}

}  // namespace
}  // namespace truemap
