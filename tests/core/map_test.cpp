#include "truemap/map.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/reference.hpp"
#include "core/samples.hpp"
#include "spectral/axes.hpp"
#include "truemap/error.hpp"
#include "truemap/generate.hpp"
#include "truemap/sweep.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

/// Of the map as it stands, so that its units count too.
double stress_against(const Matrix& points, const Matrix& map) {
  return reference::sammon_stress(distance_matrix(points), distance_matrix(map));
}

/// The methods that keep distances, and so owe flat data a perfect map.
class MetricMethod : public testing::TestWithParam<std::string> {
 protected:
  static Matrix map_of(const Matrix& points, int dimensions = 2) {
    return make_map(Data(points.view()), {.method = GetParam(), .dimensions = dimensions})
        .coordinates;
  }
};

TEST_P(MetricMethod, KeepsAllDistancesWhereTheyFit) {
  for (const int dimensions : {1, 2, 3, 5}) {
    const Matrix points = gaussian(67, static_cast<std::size_t>(dimensions));
    EXPECT_LT(stress_against(points, map_of(points, dimensions)), 1e-6) << dimensions;
  }
}

TEST_P(MetricMethod, MapsAMatrixOfDistances) {
  const Matrix points = gaussian(150, 2);
  const Matrix d = distance_matrix(points);
  const Data data(d.view(), {.metric = Metric::Precomputed});
  EXPECT_LT(stress_against(points, make_map(data, {.method = GetParam()}).coordinates), 1e-6);
}

TEST_P(MetricMethod, CopesWithExtremeUnitsOffsetsAndConstantColumns) {
  Matrix points = gaussian(50, 3);
  for (std::size_t row = 0; row < points.rows; ++row) points(row, 1) = 5;
  for (const double unit : {1e30, 1e-30}) {
    const Matrix map = map_of(changed(points, [&](double value) { return value * unit; }));
    EXPECT_LT(stress_against(points, changed(map, [&](double value) { return value / unit; })),
              1e-6);
  }
  const Matrix far = changed(points, [](double value) { return 1e9 + 1e-3 * value; });
  EXPECT_LT(stress_against(far, map_of(far)), 1e-6);
}

TEST_P(MetricMethod, MapsThreeRows) {
  const Matrix points = gaussian(3, 6);
  EXPECT_LT(stress_against(points, map_of(points)), 1e-6);
}

TEST_P(MetricMethod, GivesTheSameBitsOnMoreBlocksThanThreads) {
  const Matrix points = gaussian(530, 6);
  const auto map_on = [&](int threads) {
    return make_map(Data(points.view()), {.method = GetParam()}, {5, threads}).coordinates;
  };
  EXPECT_EQ(map_on(3), map_on(1));
}

INSTANTIATE_TEST_SUITE_P(Map, MetricMethod,
                         testing::Values("local-mds", "dd-hds", "sammon", "cca", "pca",
                                         "classical-mds", "patch-mds"),
                         without_hyphens);

TEST(Stress, ReachesKnownQualityOnDigits) {
  const Data data(digits().view());
  // The benchmarks give 0.971, 0.985 and 0.60. Seeds move these by 0.0015, 0.0003 and 0.003, and
  // a mean of four by half that, which leaves each limit at least four such steps away.
  const auto mean_of = [](const std::vector<Diagnosis>& runs, double Diagnosis::* score) {
    double sum = 0;
    for (const Diagnosis& run : runs) sum += run.*score;
    return sum / static_cast<double>(runs.size());
  };
  std::vector<Diagnosis> local(4);
  for (std::uint64_t seed = 0; seed < local.size(); ++seed) {
    local[seed] = check(data, make_map(data, {}, {.seed = seed}).coordinates);
  }
  EXPECT_GE(mean_of(local, &Diagnosis::trustworthiness), 0.968);
  EXPECT_GE(mean_of(local, &Diagnosis::continuity), 0.98);
  EXPECT_GE(mean_of(local, &Diagnosis::distance_spearman), 0.58);
  // Every seed ends within 0.00002 of 0.11664.
  EXPECT_LE(stress_against(digits(), make_map(data, {.method = "sammon"}).coordinates), 0.1168);
}

TEST(Stress, FindsTheBestMapOfATetrahedron) {
  // A square of side s: (4(1 − s)² + 2(1 − √2·s)²) / 6 is least at s = (2 + √2) / 4.
  Matrix d = changed(Matrix(4, 4), [](double) { return 1; });
  for (std::size_t i = 0; i < 4; ++i) d(i, i) = 0;
  Matrix start(4, 2);
  start.values = {0, 0, 9, 1, 8, 7, -1, 9};
  on_every_simd_target([&] {
    for (const Weight weight : {Weight::Inverse, Weight::Sigmoid, Weight::Step}) {
      const MapResult result = make_map(Data(d.view(), {.metric = Metric::Precomputed}),
                                        {.method = "sammon", .weight = weight, .init = start});
      EXPECT_NEAR(reference::sammon_stress(d, distance_matrix(result.coordinates)),
                  0.5 - std::numbers::sqrt2 / 3, 1e-6);
    }
  });
}

TEST(Stress, KeepsTheOrientationOfAGivenStartInAnyUnits) {
  Matrix points = gaussian(100, 2);
  center(points);
  const Matrix start =
      changed(distorted(points, 2, 0.05), [](double value) { return 1e5 * value; });
  const Matrix map = make_map(Data(points.view()), {.init = start}).coordinates;
  // The noise turns the start by about 0.004, which moves the outermost points by 0.01.
  EXPECT_THAT(map.values, Pointwise(DoubleNear(0.1), points.values));
}

TEST(Stress, GivesMissingPairsNoWeight) {
  const Matrix points = gaussian(80, 2);
  Matrix d = distance_matrix(points);
  for (std::size_t i = 0; i < 80; ++i) {
    for (std::size_t j = 0; j < 80; ++j) {
      if (i != j && (i + j) % 4 == 0) d(i, j) = std::nan("");
    }
  }
  const Data data(d.view(), {.metric = Metric::Precomputed});
  for (const char* method : {"local-mds", "sammon", "dd-hds"}) {
    EXPECT_LT(stress_against(points, make_map(data, {.method = method}).coordinates), 1e-6)
        << method;
  }
}

TEST(Stress, IsNotSpoiledByOneFarOutlier) {
  const Matrix points = generate("s-curve", {.count = 400}).points;
  Matrix spoiled = points;
  spoiled.values.insert(spoiled.values.end(), {3e7, 1e7, -2e7});
  ++spoiled.rows;
  Matrix map = make_map(Data(spoiled.view())).coordinates;
  map.values.resize(--map.rows * 2);
  const Data data(points.view());
  EXPECT_NEAR(check(data, map).trustworthiness,
              check(data, make_map(data).coordinates).trustworthiness, 0.005);
}

TEST(Stress, NamesAWildValueAndMapsTheRestOrRefuses) {
  Matrix points = gaussian(200, 5);
  const Data clean(points.view());
  const double usual = check(clean, make_map(clean).coordinates).trustworthiness;
  points(7, 0) = 1e11;
  const Data wild(points.view());
  EXPECT_THAT(wild.notes(), Contains(HasSubstr("row 8 lies")));
  EXPECT_NEAR(check(wild, make_map(wild).coordinates).trustworthiness, usual, 0.02);
  points(7, 0) = 1e30;
  EXPECT_THAT([&] { make_map(Data(points.view())); },
              ThrowsMessage<InputError>(HasSubstr("row 8 lies")));
}

TEST(Stress, DependsOnTheSeedAndLowersADefaultNeighborCount) {
  const Matrix points = gaussian(15, 6);
  const Data data(points.view());
  const MapResult result = make_map(data);
  EXPECT_NE(result.coordinates, make_map(data, {}, {.seed = 1}).coordinates);
  EXPECT_THAT(result.notes, Contains(HasSubstr("lowered from 20 to 14")));
  EXPECT_THROW(make_map(data, {.neighbors = 15}), InputError);
}

TEST(Linear, FindsBothAxesOfARingWhoseEigenvaluesRepeat) {
  Matrix ring(300, 2);
  Matrix wide(300, 200);
  for (std::size_t i = 0; i < 300; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / 300;
    wide(i, 7) = ring(i, 0) = std::cos(angle);
    wide(i, 150) = ring(i, 1) = std::sin(angle);
  }
  const Matrix d = distance_matrix(ring);
  for (const Data& data : {Data(wide.view()), Data(d.view(), {.metric = Metric::Precomputed})}) {
    EXPECT_LT(stress_against(ring, make_map(data, {.method = "pca"}).coordinates), 1e-10);
  }
}

TEST(Linear, PcaAndClassicalScalingAgreeWithScikitLearnOnDigits) {
  const Matrix pca = make_map(Data(digits().view()), {.method = "pca"}).coordinates;
  std::vector<double> variances(2);
  for (std::size_t at = 0; at < pca.values.size(); ++at) {
    variances[at % 2] += pca.values[at] * pca.values[at] / 1796;
  }
  EXPECT_THAT(variances, Pointwise(DoubleNear(1e-6), {179.0069301, 163.71774688}));

  const Matrix d = distance_matrix(digits());
  const MapResult scaled =
      make_map(Data(d.view(), {.metric = Metric::Precomputed}), {.method = "classical-mds"});
  EXPECT_THAT(scaled.coordinates.values, Pointwise(DoubleNear(1e-4), pca.values));
  EXPECT_THAT(scaled.summary, HasSubstr("321496, 294037"));
  EXPECT_THAT(make_map(Data(digits().view()), {.method = "pca"}).summary, HasSubstr("28.5%"));
}

TEST(Linear, PassesOverNegativeEigenvalues) {
  // Arc lengths on a ring of 8 have the eigenvalues 8 + 4√2 (twice), 8 − 4√2 (twice), 0, −2 and −4.
  Matrix d(8, 8);
  for (std::size_t at = 0; at < 64; ++at) {
    const std::size_t steps = (at / 8 + 8 - at % 8) % 8;
    d.values[at] = static_cast<double>(std::min(steps, 8 - steps));
  }
  const MapResult result = make_map(Data(d.view(), {.metric = Metric::Precomputed}),
                                    {.method = "classical-mds", .dimensions = 5});
  std::vector<double> squares(5);
  for (std::size_t at = 0; at < 40; ++at)
    squares[at % 5] += std::pow(result.coordinates.values[at], 2);
  const double root = 4 * std::numbers::sqrt2;
  EXPECT_THAT(squares, Pointwise(DoubleNear(1e-9), {8 + root, 8 + root, 8 - root, 8 - root, 0.0}));
  EXPECT_THAT(result.notes, Contains(HasSubstr("only 4 of the map's 5 axes")));
}

TEST(Options, AreRefusedWhereNoMethodUsesThem) {
  EXPECT_THAT([] { validate(MapOptions{.method = "sammon", .tradeoff = 0.5}); },
              ThrowsMessage<OptionError>("tradeoff is not used by sammon"));
  EXPECT_THAT([] { validate(MapOptions{.locality = 0.5}); },
              ThrowsMessage<OptionError>(HasSubstr("unless the weight is sigmoid")));
  EXPECT_THROW(validate(MapOptions{.tradeoff = std::nan("")}), OptionError);
  const std::vector<std::string> names{"pca", "local-mds"};
  const auto each = options_for_each(names, {.tradeoff = 0.5});
  EXPECT_EQ(each[0].tradeoff, std::nullopt);
  EXPECT_EQ(each[1].tradeoff, 0.5);
}

TEST(Map, RefusesAJobTooLargeForMemory) {
  EXPECT_THAT([] { make_map(Data(digits().view()), {.dimensions = 2'000'000'000}); },
              ThrowsMessage<InputError>(HasSubstr("GB of memory")));
}

TEST(Align, UndoesATurnAMirroringAndAShift) {
  const Matrix map = gaussian(20, 2);
  Matrix moved(20, 2);
  for (std::size_t row = 0; row < 20; ++row) {
    moved(row, 0) = 0.6 * map(row, 0) + 0.8 * map(row, 1) + 3;
    moved(row, 1) = 0.8 * map(row, 0) - 0.6 * map(row, 1);
  }
  EXPECT_THAT(align(moved, map).values, Pointwise(DoubleNear(1e-12), map.values));
}

class OpenBox : public testing::TestWithParam<int> {};

TEST_P(OpenBox, IsTornByCcaCrushedAtOneAndKeptInBetween) {
  const Matrix box = generate("open-box").points;
  const Sweep swept = sweep(Data(box.view()),
                            {.steps = 3,
                             .also = {"dd-hds", "isomap"},
                             .map = {.radius = 0.35, .weight = Weight::Step},
                             .check = {.sigma = 0.35, .scale = 1}},
                            {.seed = static_cast<std::uint64_t>(GetParam())});
  const Diagnosis& cca = swept.entries.at(0).diagnosis;
  const Diagnosis& crushed = swept.entries.at(2).diagnosis;
  EXPECT_LT(cca.false_neighbor_stress, 0.05 * cca.tear_stress);
  EXPECT_LT(crushed.tear_stress, 0.05 * crushed.false_neighbor_stress);
  for (const std::size_t balanced : {1, 3}) {
    EXPECT_LT(swept.entries.at(balanced).diagnosis.tear_stress, 200);
    EXPECT_LT(swept.entries.at(balanced).diagnosis.false_neighbor_stress, 200);
  }
  const Diagnosis& isomap = swept.entries.at(4).diagnosis;
  EXPECT_GT(isomap.false_neighbor_stress, 5 * isomap.tear_stress);
  EXPECT_LT(isomap.false_neighbor_stress, crushed.false_neighbor_stress);
  EXPECT_EQ(swept.entries[swept.suggested].name, "local-mds λ=0.5");
}

INSTANTIATE_TEST_SUITE_P(Seed, OpenBox, testing::Range(0, 10));

}  // namespace
}  // namespace truemap
