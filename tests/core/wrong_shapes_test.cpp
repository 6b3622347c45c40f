// A caller fills these structs, so their lengths need not agree.

#include <gmock/gmock.h>

#include <limits>

#include "core/samples.hpp"
#include "truemap/check_parts.hpp"
#include "truemap/error.hpp"
#include "truemap/mend.hpp"
#include "truemap/model.hpp"

namespace truemap {
namespace {

class WrongShapes : public testing::Test {
 protected:
  static Matrix one_short(Matrix matrix) {
    matrix.values.pop_back();
    return matrix;
  }

  const Matrix rows_ = testing_support::gaussian(30, 4);
  const Matrix map_ = testing_support::gaussian(30, 2);
  const Data data_{rows_.view()};
};

TEST_F(WrongShapes, WorstPointsNeedsBothScoresOfEachPoint) {
  EXPECT_THROW(worst_points({{0.5, 0.2, 0.9}, {0.5}}, 3), InputError);
  EXPECT_THROW(worst_points({{0.5}, {0.5, 0.2, 0.9}}, 3), InputError);
  EXPECT_THAT(worst_points({{0.5, 1, 0.9}, {0.6, 1, 0.2}}, 3), testing::ElementsAre(2, 0));
}

TEST_F(WrongShapes, TwoMapsMustBothBeWhole) {
  EXPECT_THROW(align(one_short(map_), map_), InputError);
  EXPECT_THROW(align(map_, one_short(map_)), InputError);
  EXPECT_THROW(moves_between(one_short(map_), map_), InputError);
  EXPECT_THROW(moves_between(map_, one_short(map_)), InputError);
}

TEST_F(WrongShapes, TheRoundsOfACheckMustBeWhole) {
  EXPECT_THROW(parts::survey_points(data_, map_, 5, {3, 30}), InputError);
  EXPECT_THROW(parts::score_points(data_, map_, {{5, 1, 1}}, {30}), InputError);
  EXPECT_THROW(parts::score_points(data_, map_, {{5, 1, 1}, {6, 1, 1}}, {3}), InputError);
  EXPECT_THROW(parts::check_by_rounds(data_, map_, {}, {}), InputError);
  parts::Rounds rounds{[](auto&&...) { return Matrix(29, 13); },
                       [](auto&&...) { return std::vector<Matrix>(); }};
  EXPECT_THROW(parts::check_by_rounds(data_, map_, {}, rounds), InputError);
  EXPECT_THROW(parts::check_by_rounds(data_, map_, {.sample = "9"}, rounds), InputError);
  rounds.score = [](auto&&...) { return std::vector{Matrix(9, 1)}; };
  EXPECT_THROW(parts::check_by_rounds(data_, map_, {.sample = "9"}, rounds), InputError);
}

TEST_F(WrongShapes, ThePartsOfACheckMustBeWhole) {
  const Matrix surveys = parts::survey_rows(data_, map_, {}, {0, 30});
  EXPECT_THROW(parts::calibrate(data_, map_, {}, one_short(surveys)), InputError);
  parts::Calibration calibration = parts::calibrate(data_, map_, {}, surveys);
  const Matrix scores = parts::score_rows(data_, map_, calibration, {0, 30});
  EXPECT_THROW(parts::merge(data_, map_, {}, calibration, one_short(scores)), InputError);
  calibration.k = 30;
  EXPECT_THROW(parts::merge(data_, map_, {}, calibration, scores), InputError);
}

TEST_F(WrongShapes, AModelBlamesItsMapAndNotAFile) {
  const MapOptions options{.method = "pca"};
  std::vector<MapResult> maps(4, make_map(data_, options));
  maps[0].coordinates.values.pop_back();
  maps[1].coordinates = Matrix(30, 0);
  maps[2].columns.push_back({"short", {1, 2}});
  maps[3].axes = Matrix(3, 2);
  for (const MapResult& map : maps) {
    EXPECT_THAT([&] { return Model(data_, options, map); },
                testing::ThrowsMessage<InputError>(testing::Not(testing::HasSubstr("damaged"))));
  }
}

TEST_F(WrongShapes, AShapeThatOverflowsIsNotEmpty) {
  constexpr std::size_t kMost = std::numeric_limits<std::size_t>::max();
  EXPECT_THROW(Data(SparseView{.rows = kMost, .cols = 2}), InputError);
  Matrix map;
  map.rows = 30;
  map.cols = kMost / 2 + 1;
  EXPECT_THROW(check(data_, map), InputError);
}

}  // namespace
}  // namespace truemap
