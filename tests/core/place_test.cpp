#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/placing.hpp"
#include "core/reference.hpp"
#include "core/samples.hpp"
#include "truemap/error.hpp"
#include "truemap/generate.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Lt;
using testing::Pointwise;
using testing::ThrowsMessage;

double mean_score(const std::vector<double>& scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
}

auto is_refused_with(const std::string& words) {
  return ThrowsMessage<InputError>(HasSubstr(words));
}

class PlacingByEveryMethod : public testing::TestWithParam<std::string> {};

TEST_P(PlacingByEveryMethod, DependsOnTheRowAndTheModelAloneOnAnyThreads) {
  const Matrix fitted = gaussian(70, 3);
  const Matrix rows = gaussian(37, 3, 2);
  const Model model = fit(fitted.view(), {.method = GetParam()});
  const std::string bytes = model.to_bytes();
  const Placement all = place(model, rows.view(), {}, {.threads = 1});

  for (const int threads : {2, 7}) {
    const Placement again = place(model, rows.view(), {}, {.seed = 5, .threads = threads});
    EXPECT_EQ(again.coordinates.values, all.coordinates.values);
    EXPECT_EQ(again.continuity, all.continuity);
  }
  for (std::size_t row = 0; row < rows.rows; ++row) {
    EXPECT_EQ(placed(model, rows_of(rows, row, row + 1).view()).values,
              rows_of(all.coordinates, row, row + 1).values);
  }
  EXPECT_EQ(placed(Model::from_bytes(bytes), rows.view()).values, all.coordinates.values);
  EXPECT_EQ(placed(model, fitted.view()).values, model.info().map.coordinates.values);
  EXPECT_EQ(model.to_bytes(), bytes);
}

TEST_P(PlacingByEveryMethod, KeepsNeighborsOnAFlatSheetFromFeaturesOrDistances) {
  // The new rows are drawn like the fitted ones, so their scores compare.
  const Matrix fitted = uniform(120, 2);
  const Matrix rows = uniform(120, 2, 2);
  const Matrix among = distance_matrix(fitted);
  const Matrix to_fitted = distances_to(fitted, rows);
  const Model of_matrix =
      fit(among.view(), {.method = GetParam()}, {.metric = Metric::Precomputed});
  const Model of_features = fit(fitted.view(), {.method = GetParam()});
  // Placing among the points of a distorted map adds to its faults, in proportion.
  const auto least = [](double own) { return own - 0.01 - (1 - own) / 2; };
  for (const auto& [model, given] : {std::pair{&of_features, &rows}, {&of_matrix, &to_fitted}}) {
    const Diagnosis own = check(Data(fitted.view()), model->info().map.coordinates);
    const Placement found = place(*model, given->view());
    EXPECT_GT(mean_score(found.trustworthiness), least(own.trustworthiness));
    EXPECT_GT(mean_score(found.continuity), least(own.continuity));
  }
  EXPECT_EQ(placed(of_matrix, among.view()).values, of_matrix.info().map.coordinates.values);
}

INSTANTIATE_TEST_SUITE_P(Place, PlacingByEveryMethod, testing::ValuesIn(method_names()),
                         without_hyphens);

TEST(Place, KeepsAllDistancesWhereTheyFit) {
  const Matrix fitted = gaussian(100, 2);
  const Matrix rows = gaussian(20, 2, 2);
  for (const char* method : {"local-mds", "dd-hds", "sammon", "cca", "pca"}) {
    const Model model = fit(fitted.view(), {.method = method});
    on_every_simd_target([&] {
      EXPECT_THAT(distances_to(model.info().map.coordinates, placed(model, rows.view())).values,
                  Pointwise(DoubleNear(0.01), distances_to(fitted, rows).values))
          << method;
    });
  }
}

TEST(Place, HeldOutDigitsFitAsWellAsTheFittedOnes) {
  const Matrix fitted = rows_of(digits(), 0, 1500);
  const Matrix rows = rows_of(digits(), 1500, 1797);
  const Model model = fit(fitted.view());
  const Diagnosis own = check(Data(fitted.view()), model.info().map.coordinates);
  const Placement found = place(model, rows.view());
  EXPECT_GT(mean_score(found.trustworthiness), own.trustworthiness - 0.02);
  EXPECT_GT(mean_score(found.continuity), own.continuity - 0.02);
}

TEST(Place, ALargeModelFindsItsRowsAndPlacesEachAloneOnAnyThreads) {
  const Matrix fitted = uniform(1200, 2);
  const Matrix rows = uniform(300, 2, 2);
  const ScopedThresholds lowered(thresholds_for(fitted.rows));
  for (const char* method : {"local-mds", "sammon", "isomap"}) {
    SCOPED_TRACE(method);
    const Model model = fit(fitted.view(), {.method = method});
    EXPECT_EQ(placed(model, fitted.view()), model.info().map.coordinates);
    const Placement found = place(model, rows.view(), {}, {.threads = 7});
    EXPECT_GT(mean_score(found.trustworthiness), 0.99);
    EXPECT_GT(mean_score(found.continuity), 0.99);
    EXPECT_EQ(place(model, rows_of(rows, 100, 140).view(), {}, {.threads = 1}).coordinates,
              rows_of(found.coordinates, 100, 140));
  }
}

TEST(Place, GowersFormulaIsTheProjectionOfPca) {
  const Matrix fitted = gaussian(60, 5);
  const Matrix rows = gaussian(10, 5, 2);
  const Matrix among = distance_matrix(fitted);
  const Model scaling =
      fit(among.view(), {.method = "classical-mds"}, {.metric = Metric::Precomputed});
  EXPECT_THAT(placed(scaling, distances_to(fitted, rows).view()).values,
              Pointwise(DoubleNear(1e-4),
                        placed(fit(fitted.view(), {.method = "pca"}), rows.view()).values));
}

TEST(Place, AProjectionIsLinearFarBeyondTheFittedRows) {
  const Matrix fitted = gaussian(40, 4);
  const Model model = fit(fitted.view(), {.method = "pca"});
  const auto beyond = [](const Matrix& points) {
    Matrix far(1, points.cols);
    for (std::size_t c = 0; c < far.cols; ++c) far(0, c) = 101 * points(0, c) - 100 * points(1, c);
    return far;
  };
  EXPECT_THAT(placed(model, beyond(fitted).view()).values,
              Pointwise(DoubleNear(1e-9), beyond(model.info().map.coordinates).values));
}

TEST(Place, InterpolationFollowsACurvedSheet) {
  const auto roll = generate("swiss-roll", {.count = 2100});
  const Matrix fitted = rows_of(roll.points, 0, 2000);
  // A linear method's map that comes without axes is interpolated.
  const Model model(Data(fitted.view()), {.method = "pca"}, {rows_of(*roll.chart, 0, 2000)});
  EXPECT_THAT(placed(model, rows_of(roll.points, 2000, 2100).view()).values,
              Pointwise(DoubleNear(0.15), rows_of(*roll.chart, 2000, 2100).values));
}

TEST(Place, ARowOnATearGoesToOneSide) {
  const Matrix fitted = gaussian(400, 2);
  Matrix torn = fitted;
  for (std::size_t row = 0; row < torn.rows; ++row) torn(row, 0) += torn(row, 0) > 0 ? 50 : -50;
  const Model model(Data(fitted.view()), {.method = "pca"}, {torn});
  Matrix rows = gaussian(40, 2, 2);
  for (std::size_t row = 0; row < rows.rows; ++row) rows(row, 0) /= 100;
  const Matrix found = placed(model, rows.view());
  for (std::size_t row = 0; row < rows.rows; ++row) EXPECT_NEAR(std::abs(found(row, 0)), 50, 1);
}

TEST(Place, ScoresAreThoseOfCheckWithThePointAdded) {
  const Matrix fitted = gaussian(80, 5);
  const Matrix rows = gaussian(6, 5, 2);
  const Model model = fit(fitted.view());
  const Placement found = place(model, rows.view(), {.k = 7});
  for (std::size_t row = 0; row < rows.rows; ++row) {
    const Diagnosis expected =
        reference::diagnose(distance_matrix(stacked(fitted, rows_of(rows, row, row + 1))),
                            distance_matrix(stacked(model.info().map.coordinates,
                                                    rows_of(found.coordinates, row, row + 1))),
                            7);
    EXPECT_NEAR(found.trustworthiness[row], expected.points.trustworthiness.back(), 1e-12);
    EXPECT_NEAR(found.continuity[row], expected.points.continuity.back(), 1e-12);
  }
}

TEST(Place, EveryMetricGivesWhatItsDistancesGive) {
  on_counts_by_every_metric([](const Matrix& fitted, const Matrix& rows, Metric metric) {
    const Model model = fit(fitted.view(), {.method = "classical-mds"}, {.metric = metric});
    const Matrix among = distance_matrix(fitted, metric);
    const Model of_matrix(Data(among.view(), {.metric = Metric::Precomputed}),
                          {.method = "classical-mds"}, {model.info().map.coordinates});
    const Matrix found = placed(model, rows.view());
    EXPECT_THAT(found.values,
                Pointwise(DoubleNear(1e-3 * among(0, 1)),
                          placed(of_matrix, distances_to(fitted, rows, metric).view()).values));
    EXPECT_EQ(placed(model, as_sparse(rows).view()).values, found.values);
    EXPECT_EQ(placed(Model::from_bytes(model.to_bytes()), fitted.view()).values,
              model.info().map.coordinates.values);
  });
}

TEST(Place, AppliesTheFitsStandardizingAndPca) {
  Matrix all = gaussian(110, 6);
  for (std::size_t row = 0; row < all.rows; ++row) all(row, 0) = 1e4 + 500 * all(row, 0);
  const Matrix fitted = rows_of(all, 0, 100);
  for (const std::optional<int> pca : {std::optional<int>(), std::optional(3)}) {
    const Model model =
        Model::from_bytes(fit(fitted.view(), {}, {.standardize = true, .pca = pca}).to_bytes());
    // A batch with other means and spreads than the fit's.
    EXPECT_EQ(placed(model, rows_of(fitted, 5, 8).view()).values,
              rows_of(model.info().map.coordinates, 5, 8).values);
  }
}

TEST(Place, NamesARowUnlikeAnyFittedOne) {
  const Model model = fit(gaussian(100, 3).view());
  Matrix rows = changed(gaussian(3, 3, 2), [](double value) { return value / 2; });
  rows(1, 0) = 1e6;
  const Placement found = place(model, rows.view(), {.row_names = {"a", "odd", "c"}});
  EXPECT_THAT(found.remoteness, ElementsAre(Lt(1), testing::Gt(1e5), Lt(1)));
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("row 2 (odd)")));
  rows(1, 0) = 1e40;
  EXPECT_THAT([&] { place(model, rows.view()); }, is_refused_with("row 2"));
}

TEST(Place, WorksOnThreeRowsAndAmongTwins) {
  const Matrix rows = gaussian(5, 2, 2);
  Matrix twins = gaussian(100, 2);
  std::fill_n(twins.values.begin(), 160, 0.5);
  for (const Matrix& fitted : {gaussian(3, 2), twins}) {
    for (const char* method : {"local-mds", "sammon", "pca"}) {
      const Placement found = place(fit(fitted.view(), {.method = method}), rows.view());
      EXPECT_THAT(changed(found.coordinates, [](double x) { return std::abs(x); }).values,
                  Each(Lt(10)));
      EXPECT_GT(mean_score(found.continuity), 0.5) << method;
    }
  }
}

TEST(Place, LeavesOutUnknownDistances) {
  const Matrix fitted = gaussian(80, 2);
  const Matrix rows = changed(gaussian(5, 2, 2), [](double value) { return value / 2; });
  const Matrix among = distance_matrix(fitted);
  const Matrix whole = distances_to(fitted, rows);
  Matrix holed = whole;
  for (std::size_t at = 0; at < holed.values.size(); at += 3) holed.values[at] = NAN;
  for (const char* method : {"local-mds", "classical-mds"}) {
    const Model model = fit(among.view(), {.method = method}, {.metric = Metric::Precomputed});
    EXPECT_THAT(placed(model, holed.view()).values,
                Pointwise(DoubleNear(0.02), placed(model, whole.view()).values));
    const auto refuses = [&](double value, const char* words) {
      EXPECT_THAT([&] { place(model, changed(whole, [&](double) { return value; }).view()); },
                  is_refused_with(words));
    };
    refuses(NAN, "no known distance");
    refuses(-1, "negative distance");
  }
}

TEST(Place, MatchesColumnsByNameAndRefusesOthers) {
  const Model model = fit(gaussian(50, 3).view(), {}, {.column_names = {"a", "b", "c"}});
  const Matrix rows = gaussian(4, 3, 2);
  Matrix swapped = rows;
  for (std::size_t row = 0; row < rows.rows; ++row) std::swap(swapped(row, 0), swapped(row, 2));
  EXPECT_EQ(place(model, swapped.view(), {.column_names = {"c", "b", "a"}}).coordinates.values,
            placed(model, rows.view()).values);
  EXPECT_THAT(place(model, rows.view()).notes, ElementsAre(HasSubstr("matched by position")));

  EXPECT_THAT([&] { place(model, rows.view(), {.column_names = {"a", "b", "d"}}); },
              is_refused_with("they lack 'c' and have 'd' too"));
  EXPECT_THAT([&] { place(model, gaussian(4, 2).view()); },
              is_refused_with("have 2 columns, and the model needs 3"));
  EXPECT_THAT([&] { place(model, gaussian(4, 4).view(), {.column_names = {"a", "b", "c", "a"}}); },
              is_refused_with("two new columns are named 'a'"));
}

TEST(Place, FillsInTheFittedMeanOnlyWhenAsked) {
  const Matrix fitted = gaussian(50, 3);
  const Model model = fit(fitted.view(), {.method = "pca"});
  const Matrix empty = changed(Matrix(1, 3), [](double) { return NAN; });
  EXPECT_THROW(place(model, empty.view()), InputError);
  EXPECT_THAT(place(model, empty.view(), {.fill_missing = true}).coordinates.values,
              Each(DoubleNear(0, 1e-12)));
}

TEST(Place, CanBeCancelled) {
  const Matrix rows = gaussian(50, 3);
  const Model model = fit(rows.view());
  EXPECT_THROW(place(model, rows.view(), {}, {.on_progress = [](auto&&...) { return false; }}),
               Cancelled);
  EXPECT_EQ(placed(model, rows.view()).values, model.info().map.coordinates.values);
}

}  // namespace
}  // namespace truemap
