#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/samples.hpp"
#include "patches/choice.hpp"
#include "patches/landmarks.hpp"
#include "space/space.hpp"
#include "spectral/axes.hpp"
#include "truemap/error.hpp"
#include "truemap/generate.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// As a share of the chart's size. The map is not scaled, so its lengths must be true too.
double miss_of(const Matrix& map, Matrix chart) {
  center(chart);
  const Matrix fit = align(map, chart);
  return std::sqrt(squared_gap(fit.values, chart.values) / dot(chart.values, chart.values));
}

struct Sheet {
  explicit Sheet(const GenerateOptions& options = {}, std::string_view shape = "swiss-roll") {
    Generated made = generate(shape, options);
    points = std::move(made.points);
    chart = made.chart.value_or(Matrix());
  }

  Matrix points;
  Matrix chart;
};

MapResult unrolled(const Matrix& points, MapOptions options = {}, const RunOptions& run = {}) {
  options.method = "patch-mds";
  return make_map(Data(points.view()), options, run);
}

MapResult unrolled_from_distances(const Matrix& distances) {
  return make_map(Data(distances.view(), {.metric = Metric::Precomputed}), {.method = "patch-mds"});
}

Matrix circle(std::size_t count) {
  Matrix points(count, 2);
  for (std::size_t row = 0; row < count; ++row) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(row) / static_cast<double>(count);
    points(row, 0) = std::cos(angle);
    points(row, 1) = std::sin(angle);
  }
  return points;
}

class EveryKindOfPatches : public testing::TestWithParam<Patches> {
 protected:
  static MapResult map_of(const Matrix& points, const RunOptions& run = {}) {
    return unrolled(points, {.patches = GetParam()}, run);
  }
};

TEST_P(EveryKindOfPatches, UnrollsACleanRollWithItsTrueLengths) {
  const Sheet roll;
  const MapResult result = map_of(roll.points);
  EXPECT_LT(miss_of(result.coordinates, roll.chart), 0.02);
  EXPECT_THAT(result.notes, IsEmpty());
}

TEST_P(EveryKindOfPatches, KeepsAFlatSheetExactly) {
  for (const std::size_t count : {10U, 40U, 300U}) {
    const Matrix points = gaussian(count, 2);
    EXPECT_LT(miss_of(map_of(points).coordinates, points), 1e-5) << count;
  }
}

TEST_P(EveryKindOfPatches, KeepsARingInThePlane) {
  const Matrix ring = circle(300);
  EXPECT_LT(miss_of(map_of(ring).coordinates, ring), 1e-3);
}

TEST_P(EveryKindOfPatches, BridgesPiecesAndGivesTheirSizes) {
  Matrix points = gaussian(250, 2);
  for (std::size_t row = 0; row < 100; ++row) points(row, 0) += 30;
  const MapResult result = map_of(points);
  EXPECT_THAT(result.notes, Contains(HasSubstr("150 and 100")));
  EXPECT_LT(miss_of(result.coordinates, points), 1e-4);
}

TEST_P(EveryKindOfPatches, GivesTheSameBitsOnAnyThreads) {
  const Sheet roll({.count = 700, .noise = 0.3});
  const MapResult alone = map_of(roll.points, {.seed = 5, .threads = 1});
  for (const int threads : {2, 7}) {
    const MapResult shared = map_of(roll.points, {.seed = 5, .threads = threads});
    EXPECT_EQ(shared.coordinates, alone.coordinates);
    EXPECT_EQ(shared.columns[1].values, alone.columns[1].values);
  }
}

INSTANTIATE_TEST_SUITE_P(PatchMds, EveryKindOfPatches,
                         testing::Values(Patches::Diffusion, Patches::Cover, Patches::Clusters),
                         [](auto named) { return std::string(name_of(named.param)); });

TEST(PatchMds, UnrollsNoisySheetsWithoutTuning) {
  for (const std::string_view shape : {"swiss-roll", "s-curve"}) {
    const Sheet sheet({.noise = 0.75}, shape);
    const MapResult result = unrolled(sheet.points);
    EXPECT_LT(miss_of(result.coordinates, sheet.chart), 0.08) << shape;
    EXPECT_THAT(result.notes, IsEmpty());
  }
}

TEST(PatchMds, UnrollsManyPointsFromLandmarksOnAnyThreads) {
  const Sheet roll({.count = 3000});
  const ScopedThresholds lowered({.patch_rows = 2500, .first_patch_landmarks = 2000});
  const MapResult result = unrolled(roll.points, {}, {.threads = 1});
  EXPECT_THAT(result.summary, HasSubstr("landmarks"));
  EXPECT_LT(miss_of(result.coordinates, roll.chart), 0.01);
  EXPECT_EQ(unrolled(roll.points, {}, {.threads = 7}).coordinates, result.coordinates);
}

TEST(PatchMds, UnrollsAMatrixOfDistancesWithPairsMissing) {
  // So dense that a patch is nearly flat, wherever the points happen to fall.
  const Sheet curve({.count = 1200}, "s-curve");
  Matrix d = distance_matrix(curve.points);
  EXPECT_LT(miss_of(unrolled_from_distances(d).coordinates, curve.chart), 0.03);
  for (std::size_t i = 0; i < d.rows; ++i) {
    for (std::size_t j = 0; j < d.rows; ++j) {
      if (i != j && (i + j) % 10 == 0) d(i, j) = std::nan("");
    }
  }
  EXPECT_LT(miss_of(unrolled_from_distances(d).coordinates, curve.chart), 0.03);
}

TEST(PatchMds, CountsManyDuplicatesOnce) {
  const Sheet curve({.count = 300}, "s-curve");
  Matrix repeated(20 * curve.points.rows, 3);
  for (std::size_t row = 0; row < repeated.rows; ++row) {
    std::ranges::copy(curve.points.row(row / 20), repeated.row(row).begin());
  }
  const MapResult once = unrolled(curve.points);
  const MapResult often = unrolled(repeated);
  for (std::size_t row = 0; row < repeated.rows; ++row) {
    ASSERT_NEAR(often.coordinates(row, 0), once.coordinates(row / 20, 0), 1e-4);
    ASSERT_EQ(often.columns[0].values[row], once.columns[0].values[row / 20]);
  }
}

TEST(PatchMds, WarnsOfDataThatIsNoFlatSheet) {
  const auto warning = Contains(HasSubstr("does not look like a flat sheet"));
  EXPECT_THAT(unrolled(gaussian(600, 3)).notes, warning);
  EXPECT_THAT(unrolled(Sheet({.count = 1000}, "sphere").points).notes, warning);
  EXPECT_THAT(unrolled(circle(300), {.dimensions = 1}).notes, warning);
  EXPECT_THAT(unrolled(gaussian(600, 3), {.dimensions = 3}).notes, IsEmpty());
}

TEST(PatchMds, RefusesPatchesThatShareTooFewPoints) {
  const auto run = [] { unrolled(gaussian(50, 3), {.patch_size = 10, .overlap = 0.2}); };
  EXPECT_THAT(run, ThrowsMessage<OptionError>(HasSubstr("share at least 3 points")));
}

TEST(PatchMds, EachPatchOfACoverHasTheMostNewPointsThatItsOverlapAllows) {
  constexpr std::size_t kSize = 12;
  constexpr std::size_t kShared = 3;
  const Matrix points = gaussian(200, 2);
  const Matrix d = distance_matrix(points);
  const Data data(points.view());
  truemap::Run run({});
  const auto cover = patches::cover_patches(data.space().distances(), {kSize, 0.25}, run).patches;

  std::vector<std::vector<Index>> neighborhoods(d.rows, std::vector<Index>(d.rows));
  for (Index center = 0; center < d.rows; ++center) {
    std::vector<Index>& own = neighborhoods[center];
    std::iota(own.begin(), own.end(), 0);
    std::ranges::sort(own, {}, [&](Index other) { return d(center, other); });
    own.resize(kSize);
  }
  std::vector<bool> covered(d.rows);
  const auto overlap = [&](const std::vector<Index>& group) -> std::size_t {
    return std::ranges::count_if(group, [&](Index point) { return covered[point]; });
  };
  for (const std::vector<Index>& patch : cover) {
    EXPECT_EQ(patch, neighborhoods[patch.front()]);
    std::size_t least = kSize;
    for (const auto& other : neighborhoods) {
      if (overlap(other) >= kShared) least = std::min(least, overlap(other));
    }
    EXPECT_EQ(overlap(patch), &patch == cover.data() ? 0 : least);
    for (const Index point : patch) covered[point] = true;
  }
  EXPECT_THAT(covered, testing::Each(true));
}

TEST(PatchMds, OutvotesAPatchThatBridgesTwoLayers) {
  const Sheet roll;
  const Data data(roll.points.view());
  const Distances& distances = data.space().distances();
  truemap::Run run({});
  const NeighborGraph graph = neighbor_graph(data.space(), 12, run);
  const patches::Walk walk = patches::walk_on(graph, run);
  patches::Choice choice = patches::diffusion_patches(walk, {36, 2.0 / 3}, run);
  // The layers lie at x = 2π and 4π here.
  patches::Group& bridge = choice.patches.emplace_back();
  for (Index point = 0; point < roll.points.rows; ++point) {
    const std::vector<double> between{3 * std::numbers::pi, 10, 0};
    if (squared_gap(roll.points.row(point), between) < 25) bridge.push_back(point);
  }

  patches::PatchLayout layout = patches::stitch(distances, walk, choice, 2, run);
  patches::polish(layout, run);
  const auto worst = std::ranges::max_element(layout.patches, {}, &patches::PlacedPatch::residual);
  EXPECT_THAT(worst->members, testing::IsSubsetOf(bridge));
  EXPECT_THAT(worst->outvoted, testing::Not(IsEmpty()));
  const patches::Landmarks all(distances, graph, walk, graph.size(), run);
  Matrix map = patches::place_all(distances, all, layout, run).map;
  multiply(map, distances.unit());
  EXPECT_LT(miss_of(map, roll.chart), 0.02);
}

}  // namespace
}  // namespace truemap
