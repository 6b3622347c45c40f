#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/samples.hpp"
#include "space/neighbor_graph.hpp"
#include "spectral/cholesky.hpp"
#include "spectral/smallest_eigenpairs.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using testing::DoubleNear;
using testing::Pointwise;
using testing_support::gaussian;

/// The Laplacian of a grid whose opposite sides are joined. With a height of 1 it is a ring.
SparseSymmetric torus(Index width, Index height, Run& run) {
  const auto fill = [&](Index row, RowSums& sums) {
    const Index x = row % width;
    const Index y = row / width;
    for (const Index other :
         {y * width + (x + 1) % width, y * width + (x + width - 1) % width,
          (y + 1) % height * width + x, (y + height - 1) % height * width + x}) {
      sums.add(other, -1);
      sums.add(row, 1);
    }
  };
  return assemble(std::size_t{width} * height, fill, run);
}

double wave(double turns, double length) {
  return 2 - 2 * std::cos(2 * std::numbers::pi * turns / length);
}

TEST(Cholesky, SolvesWithTheSameBitsOnAnyThreads) {
  const Matrix points = gaussian(1200, 10);
  std::vector<Matrix> solutions;
  for (const int threads : {1, 3}) {
    truemap::Run run({.threads = threads});
    const NeighborGraph graph = neighbor_graph(Data(points.view()).space(), 8, run);
    const auto fill = [&](Index row, RowSums& sums) {
      sums.add(row, static_cast<double>(graph.neighbors(row).size()));
      for (const Index other : graph.neighbors(row)) sums.add(other, std::sin(row + other));
    };
    const SparseSymmetric matrix = assemble(points.rows, fill, run);
    solutions.push_back(Cholesky(matrix, 0, run).solve(product(matrix, points, run), run));
  }
  EXPECT_THAT(solutions[0].values, Pointwise(DoubleNear(1e-12), points.values));
  EXPECT_EQ(solutions[0], solutions[1]);
}

TEST(Cholesky, RefusesAnIndefiniteMatrix) {
  truemap::Run run({});
  EXPECT_THROW(Cholesky(torus(9, 9, run), -0.1, run), Error);
}

TEST(SmallestEigenpairs, FindsEveryCopyOnARingAndAGrid) {
  truemap::Run run({});
  const std::vector<double> constant(900, 1);
  const double once = wave(1, 900);
  const double twice = wave(2, 900);
  EXPECT_THAT(smallest_eigenpairs(torus(900, 1, run), 4, constant, Accuracy::Result, run).values,
              Pointwise(DoubleNear(1e-12), {once, once, twice, twice}));

  const SparseSymmetric grid = torus(30, 30, run);
  const double first = wave(1, 30);
  const Eigenpairs pairs = smallest_eigenpairs(grid, 5, constant, Accuracy::Result, run);
  EXPECT_THAT(pairs.values, Pointwise(DoubleNear(1e-10), {first, first, first, first, 2 * first}));
  const Matrix image = product(grid, pairs.vectors, run);
  for (std::size_t i = 0; i < image.values.size(); ++i) {
    ASSERT_NEAR(image.values[i], pairs.values[i % 5] * pairs.vectors.values[i], 1e-8);
  }
  EXPECT_THAT(smallest_eigenpairs(grid, 3, {}, Accuracy::Result, run).values,
              Pointwise(DoubleNear(1e-5), {0.0, first, first}));
}

TEST(NeighborGraph, JoinsPiecesWhereTheyComeClosest) {
  Matrix line(9, 1);
  line.values = {0, 1, 3, 20, 21, 10, 11, 12.5, 14.5};
  truemap::Run run({});
  const NeighborGraph graph = neighbor_graph(Data(line.view()).space(), 1, run);
  EXPECT_THAT(graph.notes,
              testing::ElementsAre(testing::HasSubstr("3 pieces, of 4, 3 and 2 points")));
  const std::vector<std::vector<Index>> expected = {{1},    {0, 2}, {1, 5}, {4, 8}, {3},
                                                    {6, 2}, {5, 7}, {6, 8}, {7, 3}};
  for (Index point = 0; point < 9; ++point) {
    EXPECT_THAT(graph.neighbors(point), testing::ElementsAreArray(expected[point]));
  }
}

}  // namespace
}  // namespace truemap
