#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/placing.hpp"
#include "core/samples.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::DoubleNear;
using testing::Pointwise;

Matrix with_copies_of_the_first(const Matrix& rows, std::size_t copies) {
  Matrix all = rows;
  for (std::size_t i = 0; i < copies; ++i) all = stacked(std::move(all), rows_of(rows, 0, 1));
  return all;
}

/// A bent sheet, whose one best map any start leads to.
Matrix shallow_bowl(std::size_t rows, std::uint64_t seed) {
  Matrix points = uniform(rows, 3, seed);
  for (std::size_t row = 0; row < rows; ++row) {
    points(row, 2) = std::pow(points(row, 0) - 0.5, 2) + std::pow(points(row, 1) - 0.5, 2);
  }
  return points;
}

TEST(Copies, ChangeNeitherTheMapNorThePlacingUnderOneWeightForAll) {
  const Matrix clean = shallow_bowl(120, 1);
  const Matrix repeated = with_copies_of_the_first(clean, 200);
  const Matrix rows = shallow_bowl(20, 2);
  const auto distances_in = [&](const Model& model) {
    return distance_matrix(stacked(rows_of(model.info().map.coordinates, 0, clean.rows),
                                   placed(model, rows.view())))
        .values;
  };
  for (MapOptions options :
       {MapOptions{.method = "dd-hds"}, {.method = "sammon"}, {.radius = 0.4}}) {
    for (const Engine engine : {Engine::Exact, Engine::Multilevel}) {
      options.engine = engine;
      const Model model = fit(repeated.view(), options);
      // Two seeds differ by up to 0.005, and counting the copies moves points by 0.06 or more.
      EXPECT_THAT(distances_in(model),
                  Pointwise(DoubleNear(0.02), distances_in(fit(clean.view(), options))))
          << options.method;
      const Matrix& map = model.info().map.coordinates;
      EXPECT_EQ(rows_of(map, map.rows - 1, map.rows), rows_of(map, 0, 1));
    }
  }
}

TEST(Copies, OfTwoRowsKeepTheirDistance) {
  Matrix points(50, 1);
  for (std::size_t row = 0; row < 25; ++row) points(row, 0) = 3;
  for (const char* method : {"dd-hds", "sammon"}) {
    const Matrix map = make_map(Data(points.view()), {.method = method}).coordinates;
    EXPECT_NEAR(distance_matrix(map)(0, 49), 3, 1e-3) << method;
  }
}

TEST(Copies, KeepThePairsThatOnlyTheyKnow) {
  const Matrix whole = distance_matrix(with_copies_of_the_first(gaussian(63, 2), 1));
  // Twins are told by their distances to every fourth row, and the first knows only these.
  Matrix holed = whole;
  for (std::size_t row = 1; row < 63; ++row) {
    if (row % 4 != 0) holed(0, row) = holed(row, 0) = NAN;
  }
  holed(63, 1) = holed(1, 63) = 0.01 * whole(63, 1);
  const Data data(holed.view(), {.metric = Metric::Precomputed});
  const Matrix in_map = distance_matrix(make_map(data, {.method = "sammon"}).coordinates);
  // So short a pair weighs as much as a hundred others.
  EXPECT_LT(in_map(63, 1), 0.8 * whole(63, 1));
}

}  // namespace
}  // namespace truemap
