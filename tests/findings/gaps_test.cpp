#include <gmock/gmock.h>

#include <numbers>

#include "findings/gap_test.hpp"
#include "findings/spoilt_maps.hpp"

namespace truemap {
namespace {

using namespace testing_support;

/// Between the rows that pass `is_first` and the rest.
template <class IsFirst>
TestedGap gap_in(const Matrix& points, IsFirst is_first, Metric metric = Metric::Euclidean) {
  const Data data(points.view(), {.metric = metric});
  Run run({});
  const NeighborLinks links(data.space(), *data.space().nearest(NeighborLinks::kEach, run), run);
  std::vector<Index> a;
  std::vector<Index> b;
  for (Index row = 0; row < points.rows; ++row) (is_first(row) ? a : b).push_back(row);
  return test_gap(links, a, b);
}

bool is_even_row(Index row) { return row % 2 == 0; }

TEST(GapVerdicts, HaveNames) {
  EXPECT_EQ(name_of(GapVerdict::Real), "real");
  EXPECT_EQ(name_of(GapVerdict::False), "false");
  EXPECT_EQ(name_of(GapVerdict::Unclear), "unclear");
}

TEST(GapVerdicts, GaussiansFiveApartHaveTheValleyOfTheirDensity) {
  for (const std::size_t cols : {2, 10, 50}) {
    const TestedGap gap = gap_in(row_of_blobs(1200, cols, 2, 5), is_even_row);
    const GapEvidence& evidence = gap.evidence;
    EXPECT_EQ(evidence.verdict, GapVerdict::Real) << cols;
    EXPECT_LE(evidence.p, 0.01);
    // It is 2 exp(-2.5² / 2) = 0.09 at the very middle, and 0.25 over a stretch 2.5 wide.
    EXPECT_NEAR(evidence.valley, 0.17, 0.13);
    EXPECT_TRUE(is_even_row(gap.row_a) && !is_even_row(gap.row_b));
    const auto half = std::ssize(evidence.counts_a) / 2;
    EXPECT_LT(std::ranges::max_element(evidence.counts_a) - evidence.counts_a.begin(), half);
    EXPECT_GT(std::ranges::max_element(evidence.counts_b) - evidence.counts_b.begin(), half);
  }
}

TEST(GapVerdicts, ACutThroughAGaussianIsFalse) {
  for (const std::size_t cols : {2, 10, 500}) {
    const Matrix points = gaussian(600, cols);
    EXPECT_EQ(gap_in(points, is_even_row).evidence.verdict, GapVerdict::False) << cols;
    for (const double cut : {0, 1}) {
      EXPECT_EQ(gap_in(points, [&](Index row) { return points(row, 0) < cut; }).evidence.verdict,
                GapVerdict::False)
          << cols << " columns, at " << cut;
    }
  }
}

TEST(GapVerdicts, ASlightDipIsNotRealHoweverManyThePoints) {
  EXPECT_NE(gap_in(row_of_blobs(8000, 2, 2, 2.5), is_even_row).evidence.verdict, GapVerdict::Real);
}

TEST(GapVerdicts, ABendIsNoValleyButNestedRingsAreApart) {
  const Matrix turns = uniform(1200, 1);
  const auto curve = [&](double angle, double step) {
    Matrix points = changed(gaussian(1200, 10, 2), [](double value) { return 0.3 * value; });
    for (Index row = 0; row < 1200; ++row) {
      const double radius = is_even_row(row) ? 10 : 10 + step;
      points(row, 0) += radius * std::cos(angle * turns(row, 0));
      points(row, 1) += radius * std::sin(angle * turns(row, 0));
    }
    return points;
  };
  EXPECT_NE(gap_in(curve(5, 0), [&](Index row) { return turns(row, 0) < 0.5; }).evidence.verdict,
            GapVerdict::Real);
  EXPECT_EQ(gap_in(curve(2 * std::numbers::pi, 4), is_even_row).evidence.verdict, GapVerdict::Real);
}

TEST(GapVerdicts, ARareGroupIsApartFromALargeOne) {
  const Matrix points = lifted(gaussian(6000, 30), [](auto row) { return row < 40 ? 8.0 : 0.0; });
  EXPECT_EQ(gap_in(points, [](Index row) { return row < 40; }).evidence.verdict, GapVerdict::Real);
}

TEST(GapVerdicts, ATightGroupIsApartFromALooseOneThatLinksToIt) {
  Matrix points = gaussian(1100, 30);
  for (std::size_t at = 0; at < 350 * points.cols; ++at) points.values[at] *= 3;
  points = lifted(points, [](auto row) { return row < 350 ? 14.0 : 0.0; });
  EXPECT_EQ(gap_in(points, [](Index row) { return row < 350; }).evidence.verdict, GapVerdict::Real);
}

TEST(GapVerdicts, TooFewPointsAreUnclear) {
  for (const double shift : {0, 100}) {
    for (const Index few : {0, 1, 3}) {
      const Matrix points =
          lifted(gaussian(300, 5), [&](auto row) { return row < few ? shift : 0; });
      const GapEvidence evidence = gap_in(points, [&](Index row) { return row < few; }).evidence;
      EXPECT_EQ(evidence.verdict, GapVerdict::Unclear);
      EXPECT_TRUE(std::isnan(evidence.valley));
    }
  }
}

TEST(GapVerdicts, TheStepBetweenTwoCountsIsNoRealGap) {
  for (const std::size_t cols : {5, 12, 30}) {
    const Matrix bits =
        changed(uniform(1000, cols), [](double value) { return std::round(value); });
    for (const Metric metric : {Metric::Euclidean, Metric::Hamming}) {
      EXPECT_NE(gap_in(
                    bits, [&](Index row) { return bits(row, 0) == 0; }, metric)
                    .evidence.verdict,
                GapVerdict::Real)
          << cols;
    }
  }
}

TEST(GapVerdicts, TheStepOfANoisyGridIsNoRealGapButAMissingStripIs) {
  for (const double noise : {0.01, 0.05, 0.1}) {
    for (const double strip : {0, 5}) {
      Matrix grid = changed(gaussian(900, 2), [&](double value) { return noise * value; });
      const auto is_left = [](Index row) { return row % 30 < 10; };
      for (Index row = 0; row < grid.rows; ++row) {
        const Index line = row / 30;
        grid(row, 0) += row % 30 + (is_left(row) ? 0 : strip);
        grid(row, 1) += line;
      }
      EXPECT_EQ(gap_in(grid, is_left).evidence.verdict == GapVerdict::Real, strip > 0) << noise;
    }
  }
}

TEST(GapVerdicts, DuplicatesAddNoEvidence) {
  const Matrix once = row_of_blobs(100, 5, 2, 4);
  Matrix often(2000, 5);
  for (std::size_t at = 0; at < often.values.size(); ++at) often.values[at] = once.values[at % 500];
  const GapEvidence expected = gap_in(once, is_even_row).evidence;
  const GapEvidence evidence = gap_in(often, is_even_row).evidence;
  EXPECT_EQ(evidence.links, expected.links);
  EXPECT_EQ(evidence.counts_a, expected.counts_a);
}

}  // namespace
}  // namespace truemap
