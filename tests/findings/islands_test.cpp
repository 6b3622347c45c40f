#include <gmock/gmock.h>

#include "findings/map_islands.hpp"
#include "findings/spoilt_maps.hpp"

namespace truemap {
namespace {

using namespace testing_support;

MapIslands islands_in(const Matrix& map) {
  Run run({});
  return find_islands(map, run);
}

TEST(Islands, AnEvenSquareOrAGaussianIsOne) {
  for (const std::size_t rows : {100, 1500, 30'000}) {
    for (const std::size_t axes : {2, 3}) {
      EXPECT_EQ(islands_in(uniform(rows, axes)).islands.size(), 1) << rows << " by " << axes;
      EXPECT_EQ(islands_in(gaussian(rows, axes)).islands.size(), 1) << rows << " by " << axes;
    }
  }
}

TEST(Islands, BlobsKeepTheirHalosInAnyNumberOfAxes) {
  for (const std::size_t axes : {1, 2, 3, 5}) {
    const MapIslands found = islands_in(row_of_blobs(900, axes, 3, 20));
    ASSERT_EQ(found.islands.size(), 3) << axes;
    for (int row = 0; row < 900; ++row) ASSERT_EQ(found.island_of[row], row % 3) << axes;
  }
}

TEST(Islands, ALongTailIsNone) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Matrix map =
        changed(gaussian(1500, 2, seed), [](double value) { return std::exp(0.7 * value); });
    EXPECT_EQ(islands_in(map).islands.size(), 1) << seed;
  }
}

TEST(Islands, AFewPointsAreNoBridge) {
  Matrix map = row_of_blobs(1000, 2, 2, 14);
  for (std::size_t row = 0; row < 12; ++row) {
    map(row, 0) = 1.5 + static_cast<double>(row);
    map(row, 1) = 0;
  }
  EXPECT_EQ(islands_in(map).islands.size(), 2);
}

TEST(Islands, TheLargestComesFirstAndItsSpotIsOnIt) {
  Matrix map = changed(gaussian(700, 2), [](double value) { return value / 10; });
  for (std::size_t row = 100; row < 700; ++row) {
    map(row, 0) += 5 * std::cos(static_cast<double>(row));
    map(row, 1) += 5 * std::sin(static_cast<double>(row));
  }
  const std::vector<Island> islands = islands_in(map).islands;
  ASSERT_EQ(islands.size(), 2);
  EXPECT_EQ(islands[0].size, 600);
  EXPECT_NEAR(std::hypot(islands[0].x, islands[0].y), 5, 0.5);
  EXPECT_NEAR(std::hypot(islands[1].x, islands[1].y), 0, 0.5);
}

TEST(Islands, AFarOutlierIsAStrayAndDoesNotShrinkTheRest) {
  Matrix map = row_of_blobs(600, 2, 2, 20);
  map(7, 1) = 1e30;
  const MapIslands found = islands_in(map);
  EXPECT_EQ(found.islands.size(), 2);
  EXPECT_EQ(found.island_of[7], -1);
}

TEST(Islands, ACollapsedOrTinyMapIsOne) {
  EXPECT_THAT(islands_in(Matrix(500, 2)).island_of, testing::Each(0));
  EXPECT_THAT(islands_in(row_of_blobs(6, 2, 2, 100)).island_of, testing::Each(0));
}

TEST(Islands, SomeRowsKeepTheSizeThatTheyHaveInTheWholeMap) {
  // The first two of three blobs lie 20 apart, which is less than a dot of this map.
  const Matrix map =
      lifted(row_of_blobs(900, 2, 3, 20), [](auto row) { return row % 3 == 2 ? 1e4 : 0; });
  std::vector<Index> rows = index_range(0, 900);
  truemap::Run run({});
  std::erase_if(rows, [](Index row) { return row % 3 == 2; });
  const MapIslands found = find_islands(map, printed(map), rows, run);
  EXPECT_EQ(found.island_of, std::vector<int>(600, 0));
}

}  // namespace
}  // namespace truemap
