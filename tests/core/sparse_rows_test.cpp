#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "base/buffer.hpp"
#include "base/random.hpp"
#include "core/samples.hpp"
#include "space/row_scan.hpp"
#include "space/sources.hpp"
#include "space/space.hpp"
#include "space/sparse_search.hpp"
#include "space/subset.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

using namespace testing_support;

constexpr std::array kSparseMetrics = {Metric::Euclidean,   Metric::Manhattan, Metric::Cosine,
                                       Metric::Correlation, Metric::Jaccard,   Metric::Hamming,
                                       Metric::BrayCurtis};

/// Up to `length` words in a row, of which a few are common and most are rare.
SparseMatrix zipf_rows(std::size_t rows, std::size_t cols, std::size_t length,
                       const std::function<double(Random&)>& value) {
  Random random(rows, cols);
  SparseMatrix words{.rows = rows, .cols = cols};
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<std::int32_t> own(2 + random.below(length - 1));
    for (std::int32_t& column : own) {
      column = static_cast<std::int32_t>(std::pow(static_cast<double>(cols), random.uniform())) - 1;
    }
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    for (const std::int32_t column : own) {
      words.columns.push_back(column);
      words.values.push_back(value(random));
    }
    words.row_starts.push_back(std::ssize(words.values));
  }
  return words;
}

double word_weight(Random& random) { return 0.2 + random.uniform(); }
double word_count(Random& random) { return 1 + random.below(3); }
double signed_weight(Random& random) { return std::round(4 * random.normal()) / 4 + 0.125; }

SparseMatrix words_for(Metric metric, std::size_t rows, std::size_t cols) {
  return zipf_rows(rows, cols, 12, metric == Metric::BrayCurtis ? word_weight : signed_weight);
}

TEST(SparseRows, FollowEachMetricsDefinitionWithCommonAndRareFeatures) {
  for (const Metric metric : kSparseMetrics) {
    SCOPED_TRACE(name_of(metric));
    const SparseMatrix words = words_for(metric, 60, 200);
    const Data data(words.view(), {.metric = metric});
    const Matrix expected = distance_matrix(to_dense(words.view()), metric);
    for (std::size_t at = 0; at < expected.values.size(); ++at) {
      ASSERT_NEAR(data.distance(at / 60, at % 60), expected.values[at], 1e-12);
    }
  }
}

/// The tile, the list and the exact row against each exact distance, bit for bit.
void expect_rounded_exact(const Distances& source, std::span<const Index> points, std::size_t begin,
                          std::size_t count) {
  const std::vector<Index> rows{points[begin], 0, 7, 1000, 2299};
  std::vector<float> tile(rows.size() * count);
  source.columns(points)->tile(rows, begin, count, tile.data(), count);
  points = points.subspan(begin, std::min(count, points.size() - begin));
  std::vector<double> whole(source.size());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    ASSERT_TRUE(source.exact_row(rows[r], whole.data()));
    std::vector<float> expected(count, kUnknown);
    for (std::size_t c = 0; c < points.size(); ++c) {
      ASSERT_EQ(whole[points[c]], source.exact(points[c], rows[r]));
      expected[c] = static_cast<float>(whole[points[c]]);
    }
    std::vector<float> listed(count, kUnknown);
    source.list(rows[r], points, listed.data());
    ASSERT_EQ(listed, expected);
    ASSERT_TRUE(std::ranges::equal(std::span(tile).subspan(r * count, count), expected));
  }
}

TEST(SparseRows, GiveTheExactDistanceRoundedInAnyTile) {
  const std::vector<Index> order = Random(1).permutation(2300);
  for (const Metric metric : kSparseMetrics) {
    SCOPED_TRACE(name_of(metric));
    const SparseMatrix words = words_for(metric, order.size(), 100'000);
    const Data data(words.view(), {.metric = metric});
    on_every_simd_target([&] {
      expect_rounded_exact(data.space().distances(), order, 64, 2304);
      expect_rounded_exact(data.space().distances(), order, 1088, 128);
      expect_rounded_exact(data.space().distances(), std::span(order).first(70), 0, 128);
    });
  }
}

TEST(SparseRows, MeasureNewRowsWithFeaturesThatNoFittedRowHas) {
  truemap::Run run({});
  for (const Metric metric : kSparseMetrics) {
    SCOPED_TRACE(name_of(metric));
    const SparseMatrix words = words_for(metric, 50, 200);
    SparseView fitted = words.view();
    fitted.rows = 20;
    fitted.row_starts = fitted.row_starts.first(21);
    const ColumnStatistics columns = describe_columns(words.view(), run);
    const auto references = sparse_references(fitted, {fitted, metric, columns, {}, run}, run);
    std::vector<float> tile(words.rows * 64);
    references->columns_for(words.view(), {words.view(), metric, columns, {}, run}, run)
        ->tile(index_range(0, words.rows), 0, 64, tile.data(), 64);
    const Matrix expected = distance_matrix(to_dense(words.view()), metric);
    for (std::size_t at = 0; at < words.rows * 20; ++at) {
      ASSERT_NEAR(tile[at / 20 * 64 + at % 20] * references->distances().unit(),
                  expected(at / 20, at % 20), 1e-5);
    }
  }
}

TEST(SparseRows, AreRankedByRowWhereMostDistancesTie) {
  truemap::Run run({.threads = 1});
  const SparseMatrix words = zipf_rows(120, 100, 4, word_count);
  // The reference's sums of whole numbers are exact, and so are its ties.
  for (const Metric metric : {Metric::Euclidean, Metric::Hamming, Metric::BrayCurtis}) {
    SCOPED_TRACE(name_of(metric));
    const Data data(words.view(), {.metric = metric});
    const Matrix expected = distance_matrix(to_dense(words.view()), metric);
    RowScan scan(data.space().distances(), run);
    RowRanker ranker(data.space().distances());
    for (Index point = 0; point < words.rows; point += 17) {
      std::vector<Index> others = index_range(0, words.rows);
      std::erase(others, point);
      std::ranges::stable_sort(others, {}, [&](Index other) { return expected(point, other); });
      scan.fill({&point, 1}, 0);
      ranker.look_from(point, scan.row(0, 0));
      EXPECT_TRUE(
          std::ranges::equal(ranker.nearest(40), std::span(others).first(40), {}, &Neighbor::row));
      EXPECT_EQ(ranker.ranks(others), index_range(1, words.rows));
    }
  }
}

TEST(SparseRows, HaveAllTheirTwinsFoundWhereNearlyAllAreDisjoint) {
  Matrix words(400, 200);
  std::vector<Index> expected;
  for (Index row = 0; row < words.rows; ++row) {
    words(row, row % 200) = row < 200 ? 1 : 2;
    expected.push_back(row % 200);
  }
  const Data data(words.view(), {.metric = Metric::Cosine});
  truemap::Run run({});
  EXPECT_EQ(find_first_twins(data.space().distances(), run), expected);
}

/// Over some points, the share of their links that are no farther than their true last neighbour.
double recall_among(const Distances& distances, const Links& links, Run& run) {
  const std::vector<Index> points = index_range(distances.size() - 200, distances.size());
  const NeighborLists truth = find_nearest(distances, points, links.k - 1, run);
  double hits = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::vector<Index> near;
    for (const Link& link : links.of(points[i])) {
      const double distance = distances.exact(points[i], link.point);
      EXPECT_EQ(link.distance, static_cast<float>(distance));
      EXPECT_THAT(near, testing::Not(testing::Contains(link.point)));
      if (distance <= truth.of(i).back().distance * (1 + 1e-6)) near.push_back(link.point);
    }
    hits += static_cast<double>(near.size());
  }
  return hits / static_cast<double>(points.size() * links.k);
}

TEST(SparseSearch, FindsNearlyAllNeighborsOnAnyNumberOfThreads) {
  const SparseMatrix words = zipf_rows(6000, 50'000, 4, word_weight);
  for (const Metric metric : {Metric::Cosine, Metric::Euclidean, Metric::Jaccard}) {
    SCOPED_TRACE(name_of(metric));
    const Data data(words.view(), {.metric = metric});
    const Subset points(data.space().distances(), Random(2).permutation(words.rows));
    truemap::Run alone({.threads = 1});
    truemap::Run together({.threads = 3});
    const Links links = search_by_features(points, 4, alone).value();
    EXPECT_GT(recall_among(points, links, alone), 0.95);
    EXPECT_TRUE(std::ranges::equal(links.entries, search_by_features(points, 4, together)->entries,
                                   {}, &Link::point, &Link::point));
  }
}

TEST(SparseSearch, MeasuresAllPairsWhereThatIsFaster) {
  truemap::Run run({});
  for (const std::size_t length : {4, 100}) {
    const SparseMatrix words = zipf_rows(400, 2000, length, word_weight);
    const Data data(words.view());
    const Distances& distances = data.space().distances();
    EXPECT_EQ(recall_among(distances, search_by_features(distances, 10, run).value(), run), 1);
  }
}

}  // namespace
}  // namespace truemap
