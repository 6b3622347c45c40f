#include "space/sketch.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/statistics.hpp"
#include "core/samples.hpp"
#include "space/byte_sketch.hpp"
#include "space/float_sums.hpp"
#include "space/leading_axes.hpp"
#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;

constexpr std::size_t kSketchedRows = 700;
constexpr Thresholds kSketchEarly{.exact_rows = 200, .all_pairs_rows = 200, .first_level = 128};

/// Waves over `hidden` coordinates. The faster they are, the flatter is the spectrum.
Matrix waves(std::size_t cols, std::size_t hidden, double speed) {
  const Matrix places = gaussian(kSketchedRows, hidden);
  const Matrix directions = gaussian(cols, hidden, 2);
  Matrix rows(kSketchedRows, cols);
  for (std::size_t at = 0; at < rows.values.size(); ++at) {
    auto phase = static_cast<double>(at % cols);
    for (std::size_t h = 0; h < hidden; ++h) {
      phase += speed * places(at / cols, h) * directions(at % cols, h);
    }
    rows.values[at] = std::cos(phase);
  }
  return rows;
}

/// A quarter of its axes hold nearly all of it.
Matrix steep_rows() { return waves(257, 8, 0.2); }
Matrix flat_rows() { return waves(131, 8, 1); }

/// From each of the first rows to all.
std::vector<float> sketched_tile(const Distances& sketch, std::size_t rows) {
  const std::size_t width = round_up(sketch.size(), kernels::kStrip) + kernels::kStrip;
  std::vector<float> tile(rows * width);
  sketch.columns(index_range(0, sketch.size()))
      ->tile(index_range(0, rows), 0, width, tile.data(), width);
  return tile;
}

void expect_true_wide_neighbors(const Data& data) {
  constexpr std::size_t kListed = 10;
  constexpr Index kJudged = 60;
  const Distances& distances = data.space().distances();
  truemap::Run run({.threads = 2});
  ASSERT_NE(distances.sketch(run), nullptr);
  const NeighborLists found = find_approximate_nearest(distances, kListed, run);
  const NeighborLists truth = find_nearest(distances, index_range(0, kJudged), kListed, run);
  double hits = 0;
  for (Index row = 0; row < kJudged; ++row) {
    for (const Neighbor& neighbor : found.of(row)) {
      const double exact = distances.exact(row, neighbor.row);
      EXPECT_NEAR(neighbor.distance, exact, distances.tolerance(row).at(exact));
      hits += exact <= truth.of(row).back().distance ? 1 : 0;
    }
  }
  EXPECT_GT(hits / (kJudged * kListed), 0.98);
}

TEST(Sketch, IsNearTheTrueDistancesInTilesAndLists) {
  const ScopedThresholds lowered(kSketchEarly);
  for (const Matrix& rows : {steep_rows(), flat_rows()}) {
    const Data data(rows.view());
    const Distances& distances = data.space().distances();
    truemap::Run run({.threads = 2});
    const auto sketch = distances.sketch(run);
    ASSERT_NE(sketch, nullptr);
    on_every_simd_target([&] {
      const std::vector<float> tile = sketched_tile(*sketch, 5);
      std::vector<float> list(kSketchedRows);
      for (Index row = 0; row < 5; ++row) {
        const float* tiled = &tile[row * tile.size() / 5];
        sketch->list(row, index_range(0, kSketchedRows), list.data());
        for (Index other = 0; other < kSketchedRows; ++other) {
          ASSERT_EQ(list[other], tiled[other]);
          ASSERT_NEAR(list[other], distances.exact(row, other), 0.06 * distances.exact(row, other));
        }
        EXPECT_EQ(std::count(tiled, tiled + tile.size() / 5, kUnknown),
                  tile.size() / 5 - kSketchedRows);
      }
    });
  }
}

TEST(Sketch, KeepsTogetherASmallGroupThatItsAxesMiss) {
  const ScopedThresholds lowered(kSketchEarly);
  Matrix rows = changed(gaussian(kSketchedRows, 128), [](double value) { return value / 1000; });
  const Matrix hidden = gaussian(kSketchedRows, 4, 2);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    std::ranges::copy(hidden.row(row), rows.row(row).begin());
  }
  // The axes come from the second half of this order.
  const std::vector<Index> order = Random(0).permutation(kSketchedRows);
  const auto group = std::span(order).subspan(100, 6);
  for (const Index row : group) rows(row, 127) = 2;

  const Data data(rows.view());
  const Distances& distances = data.space().distances();
  truemap::Run run({});
  const auto sketch = distances.sketch(run);
  ASSERT_NE(sketch, nullptr);
  std::vector<float> rough(group.size());
  for (const Index row : group) {
    sketch->list(row, group, rough.data());
    for (std::size_t i = 0; i < group.size(); ++i) {
      EXPECT_NEAR(rough[i], distances.exact(row, group[i]), 0.1 * distances.exact(row, group[i]));
    }
  }
}

TEST(Sketch, KeepsItsSumsInRangeWhateverTheShapeOfARow) {
  // Rows with 1 to 300 equal values, and their opposites, have the largest products.
  Matrix rows(600, 300);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    std::fill_n(rows.row(row).begin(), row / 2 + 1, row % 2 == 0 ? 1 : -1);
  }
  const Data data(rows.view());
  const Distances& distances = data.space().distances();
  RoundedRows rounded(rows.rows, rows.cols);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    std::vector<float> values(rows.row(row).begin(), rows.row(row).end());
    for (float& value : values) value /= static_cast<float>(distances.unit());
    rounded.set(row, values, 0);
  }
  const ByteSketch sketch(distances, std::move(rounded), true);
  std::vector<float> list(rows.rows);
  for (Index row = 0; row < rows.rows; row += 7) {
    sketch.list(row, index_range(0, rows.rows), list.data());
    for (Index other = 0; other < rows.rows; ++other) {
      const double ones = std::floor(row / 2.0) + 1;
      const double others = std::floor(other / 2.0) + 1;
      const double dot = std::min(ones, others) * (row % 2 == other % 2 ? 1 : -1);
      ASSERT_NEAR(list[other] * distances.unit(), std::sqrt(ones + others - 2 * dot), 1e-2);
    }
  }
}

TEST(Sketch, FindsTheNeighborsAndGivesTheirTrueDistances) {
  const ScopedThresholds lowered(kSketchEarly);
  for (const Matrix& rows : {steep_rows(), flat_rows()}) {
    for (const Metric metric : {Metric::Euclidean, Metric::Cosine}) {
      expect_true_wide_neighbors(Data(rows.view(), {.metric = metric}));
    }
  }
}

TEST(Sketch, CopesWithAnOffsetAnOutlierTwinsAndNearTwins) {
  const ScopedThresholds lowered(kSketchEarly);
  for (Matrix rows : {steep_rows(), flat_rows()}) {
    const Matrix noise = gaussian(30, rows.cols, 3);
    for (std::size_t c = 0; c < rows.cols; ++c) {
      // Among these, bytes cannot tell which are nearest.
      for (std::size_t row = 1; row < 30; ++row) rows(row, c) = rows(0, c) + 1e-4 * noise(row, c);
      for (std::size_t row = 50; row < 250; ++row) rows(row, c) = rows(49, c);
      for (std::size_t row = 300; row < 305; ++row) rows(row, c) *= 1e6;
    }
    rows = changed(rows, [](double value) { return value + 1e9; });
    expect_true_wide_neighbors(Data(rows.view()));
  }
}

TEST(Sketch, IsNotMadeWhereItWouldBeWrongOrOfNoUse) {
  const auto is_made = [](const Matrix& rows, Metric metric = Metric::Euclidean) {
    truemap::Run run({.threads = 1});
    return Data(rows.view(), {.metric = metric}).space().distances().sketch(run) != nullptr;
  };
  EXPECT_FALSE(is_made(flat_rows()));
  const ScopedThresholds lowered(kSketchEarly);
  EXPECT_FALSE(is_made(flat_rows(), Metric::Manhattan));
  EXPECT_FALSE(is_made(waves(20, 8, 1)));
  Matrix two_specks = flat_rows();
  for (std::size_t at = 0; at < two_specks.values.size() / 2; ++at) two_specks.values[at] += 1000;
  EXPECT_FALSE(is_made(two_specks));
}

TEST(Sketch, AxesAreOrthonormalEvenBeyondTheRankOfTheRows) {
  constexpr std::size_t kWidth = 144;
  // Of rank 10, with scales from 1 to a thousandth.
  const Matrix hidden = gaussian(200, 10);
  const Matrix mixing = gaussian(10, kWidth, 2);
  std::vector<float> values(200 * kWidth);
  for (std::size_t at = 0; at < values.size(); ++at) {
    for (std::size_t h = 0; h < 10; ++h) {
      values[at] += static_cast<float>(hidden(at / kWidth, h) * mixing(h, at % kWidth) / (1 << h));
    }
  }
  const std::vector<float> squares(200, 1);
  LeadingAxes axes({values.data(), squares.data(), kWidth, kWidth}, index_range(0, 100));
  axes.add_axes();
  axes.add_axes();
  FloatBuffer room(100 * kWidth);
  std::vector<float> scores(100 * axes.count());
  axes.project(axes.centered(index_range(100, 200), room), 0, scores.data(), axes.count());
  for (std::size_t row = 0; row < 100; ++row) {
    const float square = float_dot({&room[row * kWidth], kWidth}, {&room[row * kWidth], kWidth});
    const auto own = std::span(scores).subspan(row * axes.count(), axes.count());
    EXPECT_NEAR(float_dot(own, own), square, 1e-4 * square);
  }
}

TEST(Sketch, GivesTheSameMapsOnAnyNumberOfThreads) {
  const ScopedThresholds lowered(kSketchEarly);
  const Matrix rows = steep_rows();
  for (const char* method : {"local-mds", "multiscale"}) {
    const auto map = [&](int threads) {
      const Data data(rows.view());
      return make_map(data, {.method = method}, {.threads = threads}).coordinates.values;
    };
    EXPECT_EQ(map(1), map(2)) << method;
  }
}

}  // namespace
}  // namespace truemap
