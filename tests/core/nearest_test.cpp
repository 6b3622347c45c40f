#include "space/nearest.hpp"

#include <gtest/gtest.h>

#include <cmath>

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

TEST(Nearest, AreFoundAcrossAnEvenOrOddNumberOfBlocks) {
  expect_true_neighbors(gaussian(1000, 5), 13);
  expect_true_neighbors(gaussian(515, 5), 1);
  expect_true_neighbors(gaussian(300, 5), 280);
}

TEST(Nearest, GoByRowAmongHeavyTiesAndTwins) {
  expect_true_neighbors(changed(gaussian(600, 3), [](double value) { return std::round(value); }),
                        7);
}

}  // namespace
}  // namespace truemap
