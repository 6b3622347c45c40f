#include "space/nearest.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "core/reference.hpp"
#include "core/samples.hpp"
#include "space/space.hpp"

namespace truemap {
namespace {

using namespace testing_support;

void expect_true_neighbors(const Matrix& points, std::size_t k) {
  const Matrix ranks = reference::ranks(distance_matrix(points));
  const Data data(points.view());
  on_every_simd_target([&] {
    truemap::Run run({.threads = 3});
    const NeighborLists found = find_all_nearest(data.space().distances(), k, run);
    for (std::size_t at = 0; at < found.entries.size(); ++at) {
      ASSERT_EQ(ranks(at / k, found.entries[at].row), at % k + 1) << "point " << at / k;
    }
  });
}

TEST(Nearest, AreFoundByThreadsAcrossAnEvenOrOddNumberOfBlocks) {
  expect_true_neighbors(gaussian(1000, 5), 13);
  expect_true_neighbors(gaussian(515, 5), 1);
  expect_true_neighbors(gaussian(300, 5), 280);
}

TEST(Nearest, GoByRowAmongHeavyTiesAndTwins) {
  expect_true_neighbors(changed(gaussian(600, 3), [](double value) { return std::round(value); }),
                        7);
}

/// The share of the listed points that are no farther than the true k-th neighbour.
double recall(const Data& data, std::size_t k) {
  const Distances& distances = data.space().distances();
  truemap::Run run({.threads = 2});
  const NeighborLists found = find_approximate_nearest(distances, k, run);
  const NeighborLists truth = find_nearest(distances, index_range(0, 200), k, run);
  double hits = 0;
  for (Index row = 0; row < 200; ++row) {
    std::vector<Index> listed{row};
    for (const Neighbor& neighbor : found.of(row)) {
      EXPECT_EQ(std::ranges::count(listed, neighbor.row), 0);
      listed.push_back(neighbor.row);
      hits += distances.exact(row, neighbor.row) <= truth.of(row).back().distance ? 1 : 0;
    }
  }
  return hits / static_cast<double>(200 * k);
}

TEST(ApproximateNearest, FindsMostForEveryMetric) {
  const Matrix counts = changed(
      gaussian(2500, 14), [](double value) { return std::max(0.0, std::round(3 + value * 9)); });
  for (const Metric metric :
       {Metric::Euclidean, Metric::Manhattan, Metric::Cosine, Metric::Correlation, Metric::Jaccard,
        Metric::Hamming, Metric::BrayCurtis}) {
    EXPECT_GT(recall(Data(counts.view(), {.metric = metric}), 12), 0.95) << name_of(metric);
  }
}

TEST(ApproximateNearest, FindsMostOnEverySimdTargetAndAmongTwins) {
  const Matrix points =
      changed(gaussian(6000, 4), [](double value) { return std::round(3 * value); });
  on_every_simd_target([&] { EXPECT_GT(recall(Data(points.view()), 20), 0.98); });
}

TEST(ApproximateNearest, FindsMostOfLongLists) {
  // With much fewer points, a search for 200 would visit them all.
  const Matrix points = gaussian(kMostExactRows + 1, 8);
  for (const std::size_t k : {33, 64, 200}) EXPECT_GT(recall(Data(points.view()), k), 0.95) << k;
}

TEST(ApproximateNearest, ListsAllOthersWhenAskedThoughFewAreDistinct) {
  const Matrix points = changed(gaussian(300, 2), [](double value) { return std::round(value); });
  for (const std::size_t k : {100, 299}) EXPECT_EQ(recall(Data(points.view()), k), 1) << k;
}

TEST(ApproximateNearest, AreTheSameOnAnyNumberOfThreads) {
  const Matrix points = gaussian(5000, 20);
  const Data data(points.view());
  const auto search = [&](int threads) {
    truemap::Run run({.threads = threads});
    return find_approximate_nearest(data.space().distances(), 10, run).entries;
  };
  EXPECT_EQ(search(1), search(2));
  EXPECT_EQ(search(1), search(7));
}

}  // namespace
}  // namespace truemap
