#include <gmock/gmock.h>

#include <fstream>
#include <limits>
#include <string>

#include "base/random.hpp"
#include "findings/partition.hpp"
#include "findings/spoilt_maps.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using namespace testing_support;

/// The share of rows that are in the cluster of most of their group, where `row_of_blobs` made
/// them.
double share_with_their_group(const Clustering& found, std::size_t groups) {
  std::vector<std::vector<int>> clusters(groups);
  for (std::size_t row = 0; row < found.cluster_of.size(); ++row) {
    clusters[row % groups].push_back(found.cluster_of[row]);
  }
  double together = 0;
  for (const auto& own : clusters)
    together += static_cast<double>(std::ranges::count(own, most_frequent(own)));
  return together / static_cast<double>(found.cluster_of.size());
}

TEST(Clusters, ALineInEightIslandsIsOne) {
  Matrix line = changed(gaussian(1200, 10), [](double value) { return 0.2 * value; });
  const Matrix along = uniform(1200, 1, 2);
  for (std::size_t row = 0; row < 1200; ++row) line(row, 0) += 100 * along(row, 0);
  const Matrix map =
      lifted(two_columns(line), [&](auto row) { return 15 * std::floor(8 * along(row, 0)); });
  const Clustering found = clusters_in(Data(line.view()), map);
  EXPECT_EQ(found.islands.size(), 8);
  EXPECT_EQ(found.clusters, 1);
  EXPECT_EQ(found.gaps.size(), 7);
  EXPECT_EQ(count_gaps(found, GapVerdict::False), 7);
  for (const Gap& gap : found.gaps) {
    EXPECT_EQ(found.island_of[gap.row_a], gap.a);
    EXPECT_EQ(found.island_of[gap.row_b], gap.b);
    EXPECT_NEAR(line(gap.row_a, 0), line(gap.row_b, 0), 3);
  }
}

TEST(Clusters, AHalfThatIsMovedOffHasAFalseGap) {
  const Matrix points = row_of_blobs(900, 20, 3, 12);
  const Data data(points.view());
  for (const double far : {4, 60}) {
    const Matrix map = lifted(two_columns(points), [&](auto row) {
      return row % 3 == 0 && points(row, 1) > 0 ? far : 0;
    });
    const Clustering found = clusters_in(data, map);
    ASSERT_EQ(found.islands.size(), 4);
    EXPECT_EQ(found.clusters, 3);
    for (const Gap& gap : found.gaps) {
      EXPECT_EQ(gap.evidence.verdict,
                gap.a == 2 && gap.b == 3 ? GapVerdict::False : GapVerdict::Real);
    }
    EXPECT_EQ(count_gaps(found, GapVerdict::False), 1);
    EXPECT_THAT(found.hidden_gaps, testing::IsEmpty());
  }
}

TEST(Clusters, GroupsThatLieOnEachOtherHaveAHiddenGap) {
  const Matrix points = row_of_blobs(600, 20, 2, 10);
  const Data data(points.view());
  std::vector<int> labels(600);
  for (int row = 0; row < 600; ++row) labels[row] = row % 2;
  for (const auto& given : {labels, std::vector<int>(), std::vector<int>(600, -1)}) {
    const Clustering found = clusters_in(data, two_columns(points, 1), given);
    EXPECT_EQ(found.islands.size(), 1);
    ASSERT_EQ(found.hidden_gaps.size(), 1);
    const HiddenGap& gap = found.hidden_gaps[0];
    const auto is_with = [](Index first) {
      return testing::Each(testing::Truly([=](Index row) { return row % 2 == first % 2; }));
    };
    EXPECT_THAT(gap.rows_a, is_with(gap.rows_a[0]));
    EXPECT_THAT(gap.rows_b, is_with(gap.rows_a[0] + 1));
    EXPECT_EQ(gap.evidence.verdict, GapVerdict::Real);
  }
}

TEST(Clusters, AHiddenPartBelongsWithAnotherIsland) {
  const Matrix points = row_of_blobs(800, 20, 2, 10);
  // Half of the first group lies on the second.
  const Matrix map =
      lifted(two_columns(points, 1), [](auto row) { return row % 4 == 0 ? 20.0 : 0.0; });
  const Clustering found = clusters_in(Data(points.view()), map);
  EXPECT_EQ(found.clusters, 2);
  EXPECT_GT(share_with_their_group(found, 2), 0.99);
  EXPECT_EQ(found.hidden_gaps.size(), 1);
  EXPECT_EQ(count_gaps(found, GapVerdict::False), 1);
}

TEST(Clusters, APerfectMapHasNoFault) {
  for (const double apart : {0, 3, 4, 5, 6, 12}) {
    for (const std::size_t rows : {90, 1500}) {
      const Matrix points = row_of_blobs(rows, 2, 3, apart);
      const Clustering found = clusters_in(Data(points.view()), points);
      EXPECT_EQ(count_gaps(found, GapVerdict::False), 0) << rows << " at " << apart;
      EXPECT_THAT(found.hidden_gaps, testing::IsEmpty()) << rows << " at " << apart;
    }
  }
  // Chance leaves spaces in a line that part islands, but they are not the map's doing.
  const Matrix line = uniform(100, 1);
  EXPECT_EQ(count_gaps(clusters_in(Data(line.view()), line), GapVerdict::False), 0);
}

TEST(Clusters, AProjectionDoesNotWidenTheSpacesInARing) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Matrix ring = changed(gaussian(150, 10, seed), [](double value) { return 0.3 * value; });
    const Matrix turns = uniform(150, 1, seed + 10);
    for (std::size_t row = 0; row < 150; ++row) {
      ring(row, 0) += 14 * std::cos(7 * turns(row, 0));
      ring(row, 1) += 14 * std::sin(7 * turns(row, 0));
    }
    EXPECT_EQ(count_gaps(clusters_in(Data(ring.view()), two_columns(ring)), GapVerdict::False), 0);
  }
}

TEST(Clusters, MissingPairsSparseRowsAndOtherMetricsServe) {
  const Matrix points = row_of_blobs(600, 10, 3, 12);
  const Matrix map = two_columns(points);
  Matrix matrix = distance_matrix(points);
  Random random(1);
  for (std::size_t a = 0; a < 600; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (random.uniform() < 0.3)
        matrix(a, b) = matrix(b, a) = std::numeric_limits<double>::quiet_NaN();
    }
  }
  Matrix wide(600, 100);
  for (std::size_t row = 0; row < 600; ++row)
    std::ranges::copy(points.row(row), wide.row(row).begin());
  const SparseMatrix sparse = as_sparse(wide);
  for (const Data& data :
       {Data(matrix.view(), {.metric = Metric::Precomputed}), Data(sparse.view()),
        Data(points.view(), {.metric = Metric::Manhattan})}) {
    const Clustering found = clusters_in(data, map);
    EXPECT_EQ(found.clusters, 3);
    EXPECT_GT(share_with_their_group(found, 3), 0.99);
  }
}

TEST(Clusters, TiesReplicatesAndOutliersMakeNone) {
  const auto rounded = [](double value) { return std::round(value); };
  Matrix replicates = changed(gaussian(600, 5, 2), [](double value) { return value / 1000; });
  const Matrix originals = gaussian(150, 5);
  for (std::size_t at = 0; at < 3000; ++at) replicates.values[at] += originals.values[at % 750];
  Matrix outlier = gaussian(600, 5);
  outlier(3, 4) = 1e30;
  for (const Matrix& points :
       {changed(uniform(600, 10), rounded), changed(gaussian(600, 3), rounded), replicates, outlier,
        gaussian(3, 2)}) {
    const Data data(points.view());
    for (const Matrix& map : {two_columns(points), Matrix(points.rows, 2)}) {
      const Clustering found = clusters_in(data, map);
      EXPECT_EQ(found.clusters, 1);
      EXPECT_EQ(count_gaps(found, GapVerdict::Real), 0);
      EXPECT_THAT(found.hidden_gaps, testing::IsEmpty());
    }
  }
}

TEST(Clusters, AStrayHasNone) {
  const Matrix points = gaussian(300, 5);
  const Matrix map = lifted(two_columns(points), [](auto row) { return row == 5 ? 100.0 : 0.0; });
  EXPECT_EQ(clusters_in(Data(points.view()), map).cluster_of[5], -1);
}

TEST(Clusters, UmapsIslandsOfDigitsAreNotCalledOne) {
  std::ifstream file(source_path("examples/digits-umap.csv"));
  std::string header;
  std::getline(file, header);
  Matrix map(digits().rows, 2);
  char comma = 0;
  for (std::size_t row = 0; row < map.rows; ++row) file >> map(row, 0) >> comma >> map(row, 1);
  const Data data(digits().view());
  const Clustering found = clusters_in(data, map);
  // There are ten digits, but ones and eights run into each other.
  EXPECT_GE(found.clusters, 8);
  EXPECT_LE(found.clusters, 13);
  for (const Gap& gap : found.gaps) {
    if (found.islands[gap.b].size > 100) {
      EXPECT_NE(gap.evidence.verdict, GapVerdict::False);
    }
  }
}

TEST(Clusters, NeitherThreadsNorTheSeedChangeThem) {
  const Matrix points = row_of_blobs(3000, 10, 4, 6);
  const Matrix map =
      lifted(two_columns(points), [](auto row) { return 10.0 * static_cast<double>(row % 3); });
  const Data data(points.view());
  const Clustering first = clusters_in(data, map, {}, {.seed = 1, .threads = 1});
  const Clustering second = clusters_in(data, map, {}, {.seed = 2, .threads = 3});
  EXPECT_EQ(first.island_of, second.island_of);
  EXPECT_EQ(first.cluster_of, second.cluster_of);
  ASSERT_EQ(first.gaps.size(), second.gaps.size());
  ASSERT_FALSE(first.gaps.empty());
  for (std::size_t i = 0; i < first.gaps.size(); ++i) {
    EXPECT_EQ(first.gaps[i].evidence.p, second.gaps[i].evidence.p);
    EXPECT_EQ(first.gaps[i].evidence.counts_a, second.gaps[i].evidence.counts_a);
  }
}

TEST(Clusters, RefuseAMapOfOtherRows) {
  const Matrix points = gaussian(50, 3);
  EXPECT_THROW(clusters_in(Data(points.view()), gaussian(49, 2)), InputError);
}

}  // namespace
}  // namespace truemap
