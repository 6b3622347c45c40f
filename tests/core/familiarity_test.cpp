#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/placing.hpp"
#include "core/samples.hpp"
#include "model/archive.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

using namespace testing_support;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

Model projecting(const Matrix& rows, const DataOptions& preparation = {}) {
  return fit(rows.view(), {.method = "pca", .dimensions = 1}, preparation);
}

Matrix on_a_line(const std::vector<double>& values) {
  Matrix points(values.size(), 1);
  std::ranges::copy(values, points.values.begin());
  return points;
}

double share_unfamiliar(const Placement& found) {
  return static_cast<double>(std::ranges::count(found.unfamiliar, true)) /
         static_cast<double>(found.unfamiliar.size());
}

std::vector<std::string> notes_without_scores(const Model& model, const Matrix& rows) {
  return place(model, rows.view(), {.score = false}).notes;
}

/// By its definition, for rows that are no more remote than the most remote fitted one.
std::vector<double> conformal_p_values(Matrix among, const Matrix& to_fitted) {
  for (std::size_t row = 0; row < among.rows; ++row) among(row, row) = HUGE_VAL;
  std::vector<double> found(to_fitted.rows);
  for (std::size_t row = 0; row < found.size(); ++row) {
    const double gap = std::ranges::min(to_fitted.row(row));
    double as_remote = 1;
    for (std::size_t other = 0; other < among.rows; ++other) {
      if (std::ranges::min(among.row(other)) >= gap * (1 - 1e-4)) ++as_remote;
    }
    found[row] = as_remote / static_cast<double>(among.rows + 1);
  }
  return found;
}

TEST(Familiarity, IsTheShareOfRowsAtLeastAsRemoteAndFallsOnBeyondThem) {
  // The fitted rows' gaps are 1, 1, 2 and 4. The new rows' are 0, 1.5, 2, 3, 8 and 40.
  const Placement found =
      place(projecting(on_a_line({0, 1, 3, 7})), on_a_line({3, -1.5, 5, 10, 15, 47}).view());
  EXPECT_THAT(found.familiarity, Pointwise(DoubleNear(1e-4), {1.0, 0.6, 0.6, 0.4, 0.05, 0.002}));
  EXPECT_THAT(found.unfamiliar, ElementsAre(false, false, false, false, false, true));
}

TEST(Familiarity, FollowsItsDefinitionForEveryMetricAndForDistances) {
  on_counts_by_every_metric([](const Matrix& fitted, const Matrix& rows, Metric metric) {
    const Matrix among = distance_matrix(fitted, metric);
    const Matrix to_fitted = distances_to(fitted, rows, metric);
    // Rounding may move a row by one rank.
    const auto is_right = Pointwise(DoubleNear(1.01 / static_cast<double>(fitted.rows + 1)),
                                    conformal_p_values(among, to_fitted));
    EXPECT_THAT(place(projecting(fitted, {.metric = metric}), rows.view()).familiarity, is_right);
    EXPECT_THAT(
        place(projecting(among, {.metric = Metric::Precomputed}), to_fitted.view()).familiarity,
        is_right);
  });
}

TEST(Familiarity, FlagsOneHeldOutRowInAHundredWithoutANoteOnAnyThreads) {
  const Matrix rows = gaussian(4000, 20, 2);
  for (const std::optional<int> pca : {std::optional<int>(), std::optional(5)}) {
    const std::string bytes = projecting(gaussian(2000, 20), {.pca = pca}).to_bytes();
    const Placement found = place(Model::from_bytes(bytes), rows.view(), {}, {.threads = 1});
    // The fitted and the new rows together give the share a deviation of 0.0027.
    EXPECT_NEAR(share_unfamiliar(found), 0.01, 0.008);
    EXPECT_THAT(found.notes, IsEmpty());
    EXPECT_EQ(place(Model::from_bytes(bytes), rows.view(), {}, {.threads = 7}).familiarity,
              found.familiarity);
  }
}

TEST(Familiarity, CountsCopiesOfAFittedRowOnce) {
  const Matrix once = gaussian(150, 4);
  const Matrix twice = stacked(once, once);
  const Matrix rows = gaussian(50, 4, 2);
  const auto is_as_without_copies =
      Pointwise(DoubleNear(1.01 / 151), place(projecting(once), rows.view()).familiarity);
  EXPECT_THAT(place(projecting(twice), rows.view()).familiarity, is_as_without_copies);
  EXPECT_THAT(place(projecting(distance_matrix(twice), {.metric = Metric::Precomputed}),
                    distances_to(twice, rows).view())
                  .familiarity,
              is_as_without_copies);
}

TEST(Familiarity, TakesTheNextStepOfAnEvenGridAsFamiliar) {
  std::vector<double> steps(200);
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = 0.1 * static_cast<double>(i);
  EXPECT_THAT(place(projecting(on_a_line(steps)), on_a_line({-0.1, 20, 20.1}).view()).unfamiliar,
              ElementsAre(false, false, true));
}

TEST(Familiarity, CountsTheDistanceOffThePrincipalComponents) {
  Matrix flat = gaussian(6, 3);
  for (std::size_t row = 0; row < flat.rows; ++row) flat(row, 2) = 0;
  Matrix rows = rows_of(flat, 0, 2);
  rows(0, 2) = 1e-5;
  rows(1, 2) = 1e6;
  const std::string bytes = projecting(flat, {.pca = 2}).to_bytes();
  const Model model = Model::from_bytes(bytes);
  EXPECT_THAT(place(model, rows.view()).unfamiliar, ElementsAre(false, true));
  EXPECT_THAT(notes_without_scores(model, rows), ElementsAre(HasSubstr("above all row 2")));

  Archive older;
  const Archive whole = Archive::from_bytes(bytes);
  for (const auto& [name, section] : whole.sections()) {
    if (name != "pca.residuals") older.put(name, section);
  }
  const Placement found = place(Model::from_bytes(older.to_bytes()), rows.view());
  EXPECT_THAT(found.unfamiliar, Each(false));
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("Fit it again")));
  older.put("pca.residuals", std::vector<double>(2));
  EXPECT_THROW(place(Model::from_bytes(older.to_bytes()), rows.view()), InputError);
}

TEST(Familiarity, AllowsForAxesThatLeanTowardsTheFittedRows) {
  // With more columns than rows, every new row lies farther off the axes than the fitted ones do.
  const Model model = projecting(gaussian(120, 400), {.pca = 30});
  EXPECT_LT(share_unfamiliar(place(model, gaussian(200, 400, 2).view())), 0.05);
}

TEST(Familiarity, GivesANoteWithoutScoresByEveryWayOfPlacing) {
  // In so many dimensions the index often misses the nearest row.
  const Matrix fitted = gaussian(4000, 30);
  const Matrix usual = gaussian(2000, 30, 2);
  const Matrix drifted = changed(usual, [](double value) { return 1.3 * value; });
  Matrix one_wild = usual;
  one_wild(777, 0) = 1e4;
  const Model projection = projecting(fitted);
  const Model interpolation(Data(fitted.view()), {.method = "pca", .dimensions = 1},
                            {projection.info().map.coordinates});
  for (const std::size_t exact_rows : {10'000, 1000}) {
    const ScopedThresholds lowered({.exact_rows = exact_rows});
    for (const Model* model : {&projection, &interpolation}) {
      EXPECT_THAT(notes_without_scores(*model, usual), IsEmpty());
      EXPECT_THAT(notes_without_scores(*model, drifted), ElementsAre(HasSubstr("so many")));
      EXPECT_THAT(notes_without_scores(*model, one_wild), ElementsAre(HasSubstr("row 778")));
    }
  }
}

TEST(Familiarity, DoesNotKeepAProjectionFromPlacingARowWithoutADirection) {
  const Model model = projecting(gaussian(50, 3), {.metric = Metric::Cosine});
  EXPECT_THAT(notes_without_scores(model, Matrix(1, 3)), ElementsAre(HasSubstr("undefined")));
}

}  // namespace
}  // namespace truemap
