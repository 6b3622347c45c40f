#include "truemap/data.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "base/buffer.hpp"
#include "core/samples.hpp"
#include "space/space.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array kMetrics = {Metric::Euclidean,   Metric::Manhattan, Metric::Cosine,
                                 Metric::Correlation, Metric::Jaccard,   Metric::Hamming,
                                 Metric::BrayCurtis};

/// Whole numbers, of which those below `floor` become 0.
Matrix counts(std::size_t rows, std::size_t cols, double floor) {
  return changed(gaussian(rows, cols),
                 [&](double value) { return value < floor ? 0 : std::ceil(4 * (value - floor)); });
}

std::string refusal(const Matrix& values, const DataOptions& options = {}) {
  try {
    const Data data(values.view(), options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

/// Exact, tiled and listed distances against `expected`, within the tolerance that ranks rely on.
void expect_distances(const Data& data, const Matrix& expected) {
  const Distances& source = data.space().distances();
  const std::vector<Index> points{44, 3, 17, 17, 0, 9, 30};
  std::vector<float> tile(points.size() * 64);
  std::vector<float> listed(points.size());
  source.columns(points)->tile(points, 0, 64, tile.data(), 64);
  for (std::size_t r = 0; r < points.size(); ++r) {
    source.list(points[r], points, listed.data());
    EXPECT_EQ(tile[r * 64 + 63], kUnknown);
    for (std::size_t c = 0; c < points.size(); ++c) {
      EXPECT_NEAR(data.distance(points[r], points[c]), expected(points[r], points[c]), 1e-12);
      const double exact = source.exact(points[r], points[c]);
      const double allowed = source.tolerance(points[r]).at(exact);
      EXPECT_THAT((std::vector<double>{tile[r * 64 + c], listed[c]}),
                  testing::Each(testing::DoubleNear(exact, allowed)));
    }
  }
}

TEST(Distances, FollowEachMetricsDefinitionDenseAndSparse) {
  for (const bool sparse : {false, true}) {
    const Matrix values = sparse ? counts(45, 150, 1.2) : counts(45, 37, -0.5);
    for (const Metric metric : kMetrics) {
      SCOPED_TRACE(name_of(metric));
      const Data data(values.view(), {.metric = metric});
      ASSERT_EQ(std::holds_alternative<SparseView>(data.values()), sparse);
      const Matrix expected = distance_matrix(values, metric);
      on_every_simd_target([&] { expect_distances(data, expected); });
    }
  }
}

TEST(Distances, KeepSmallDifferencesBesideALargeSparseColumn) {
  Matrix values = counts(45, 150, 1.2);
  for (std::size_t row = 0; row < values.rows; ++row) values(row, 0) += 1e9;
  expect_distances(Data(values.view()), distance_matrix(values));
}

TEST(Distances, AreExactlyOneBetweenRowsWithNothingInCommon) {
  for (const std::size_t cols : {10, 100}) {
    Matrix values(5, cols);
    for (std::size_t at = 0; at < 10; ++at) values(at / 2, at) = 0.1 * static_cast<double>(at + 3);
    for (const Metric metric : {Metric::Cosine, Metric::BrayCurtis}) {
      const Data data(values.view(), {.metric = metric});
      for (std::size_t at = 0; at < 25; ++at)
        EXPECT_EQ(data.distance(at / 5, at % 5), at / 5 == at % 5 ? 0 : 1);
    }
  }
}

TEST(Data, GivesTheSameBitsWhateverFormTheNumbersCameIn) {
  for (const Matrix& values : {counts(70, 150, 1.2), counts(70, 20, 0)}) {
    const SparseMatrix sparse = as_sparse(values);
    const std::vector<float> floats(values.values.begin(), values.values.end());
    const Matrix expected = make_map(Data(values.view())).coordinates;
    EXPECT_EQ(make_map(Data(sparse.view())).coordinates, expected);
    EXPECT_EQ(make_map(Data(MatrixView<float>{floats, values.rows, values.cols})).coordinates,
              expected);
  }
}

TEST(Data, StandardizesSoThatUnitsDoNotMatter) {
  for (const Matrix& plain : {gaussian(50, 4), counts(50, 150, 1.2)}) {
    Matrix grams = plain;
    for (std::size_t row = 0; row < grams.rows; ++row) grams(row, 2) *= 1000;
    EXPECT_THAT(Data(grams.view()).notes(), Contains(HasSubstr("column 3 decides the map")));
    for (const Metric metric : {Metric::Euclidean, Metric::Cosine}) {
      const DataOptions options{.metric = metric, .standardize = true};
      EXPECT_NEAR(Data(grams.view(), options).distance(4, 9),
                  Data(plain.view(), options).distance(4, 9), 1e-9);
    }
  }
}

TEST(Data, ReducesByPcaAndKeepsDistancesAtFullRank) {
  for (const Matrix& values : {gaussian(20, 700), counts(20, 700, 1.5)}) {
    const Data reduced(values.view(), {.pca = 19});
    EXPECT_EQ(column_count(reduced.values()), 19);
    EXPECT_NEAR(reduced.distance(2, 11), distance_matrix(values)(2, 11), 1e-7);
    EXPECT_THAT(reduced.notes(), Contains(HasSubstr("keep 100.0%")));
  }
}

TEST(Data, NotesCountsAndDistancesButNotPixels) {
  EXPECT_THAT(Data(counts(50, 150, 1.2).view()).notes(), Contains(HasSubstr("raw counts")));
  EXPECT_THAT(Data(distance_matrix(gaussian(9, 3)).view()).notes(),
              Contains(HasSubstr("--distances")));
  EXPECT_THAT(Data(digits().view()).notes(), IsEmpty());
}

TEST(Data, RefusesWhatCannotBeMapped) {
  Matrix values = gaussian(5, 3);
  values(3, 1) = std::nan("");
  EXPECT_EQ(refusal(values, {.column_names = {"a", "b", "c"}}),
            "the data holds NaN in row 4, column 2 (b)");
  values(3, 1) = -HUGE_VAL;
  EXPECT_THAT(refusal(values), HasSubstr("-infinity in row 4"));
  values(3, 1) = 1e200;
  EXPECT_THAT(refusal(values), HasSubstr("past the limit"));
  EXPECT_THAT(refusal(gaussian(2, 3)), HasSubstr("at least 3 rows"));
  EXPECT_THAT(refusal(Matrix(5, 3)), HasSubstr("all 5 rows are equal"));
  EXPECT_THAT(refusal(Matrix(5, 5), {.metric = Metric::Precomputed}), HasSubstr("nothing to map"));
}

TEST(Data, NamesARowWithoutADistance) {
  Matrix values = counts(5, 3, -3);
  std::ranges::fill(values.row(2), 7);
  EXPECT_THAT(refusal(values, {.metric = Metric::Correlation}), HasSubstr("undefined for row 3"));
  std::ranges::fill(values.row(2), 0);
  EXPECT_THAT(refusal(values, {.metric = Metric::Cosine}), HasSubstr("undefined for row 3"));
  EXPECT_THAT(refusal(values, {.metric = Metric::BrayCurtis}), HasSubstr("undefined for row 3"));
  values(1, 1) = -2;
  EXPECT_THAT(refusal(values, {.metric = Metric::BrayCurtis}), HasSubstr("negative value -2"));
}

TEST(Dissimilarities, AreAveragedWhereRoundedAndElseRefusedByTheWorstPair) {
  const DataOptions options{.metric = Metric::Precomputed, .row_names = {"a", "b", "c", "d"}};
  const Matrix clean = distance_matrix(gaussian(4, 3));
  const auto with = [&](std::size_t row, std::size_t column, double value) {
    Matrix matrix = clean;
    matrix(row, column) = value;
    return matrix;
  };
  EXPECT_NEAR(Data(with(1, 2, clean(1, 2) + 2e-4).view(), options).distance(2, 1),
              clean(1, 2) + 1e-4, 1e-12);
  EXPECT_EQ(Data(with(1, 2, std::nan("")).view(), options).distance(1, 2), clean(1, 2));
  Matrix printed = changed(clean, [](double value) { return std::round(100 * value) / 100; });
  printed(0, 3) += 0.01;
  EXPECT_EQ(refusal(printed, options), "accepted");
  printed(0, 3) += 0.01;
  EXPECT_THAT(refusal(printed, options), HasSubstr("not symmetric"));
  Matrix twice = with(1, 3, 50);
  twice(0, 1) += 0.5;
  EXPECT_THAT(refusal(twice, options), HasSubstr("from row 2 (b) to row 4 (d) is 50"));
  EXPECT_THAT(refusal(with(2, 0, -1), options), HasSubstr("row 3 (c) to row 1 (a) is negative"));
  EXPECT_THAT(refusal(with(2, 2, 1), options), HasSubstr("row 3 (c) to itself is 1"));
  EXPECT_THAT(refusal(gaussian(4, 3), options), HasSubstr("must be square"));
}

}  // namespace
}  // namespace truemap
