#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "truemap/colors.hpp"
#include "truemap/results.hpp"
#include "truemap/verdict.hpp"

namespace truemap {
namespace {

// Of 1,000 points, so many have a score of 0.9, and the rest of 1.
Diagnosis with_faults(int glued, int torn) {
  Diagnosis found{.k = 12, .sigma = 1, .neighbors_kept = 0.51, .distance_spearman = 0.38};
  found.points.trustworthiness.assign(1000, 1);
  found.points.continuity.assign(1000, 1);
  std::fill_n(found.points.trustworthiness.begin(), glued, 0.9);
  std::fill_n(found.points.continuity.begin(), torn, 0.9);
  found.trustworthiness = 1 - glued * 1e-4;
  found.continuity = 1 - torn * 1e-4;
  return found;
}

TEST(Scores, HaveIntervalsWhoseEndsDiffer) {
  Diagnosis found;
  found.intervals = {{"trustworthiness", {0.99995, 0.99997}}, {"neighbors_kept", {0.0281, 0.0324}}};
  const std::vector<Score> scores = scores_of(found);
  const auto interval = [&](std::string_view name) {
    return std::ranges::find(scores, name, &Score::name)->interval;
  };
  EXPECT_EQ(interval("trustworthiness"), (std::vector<std::string>{"0.99995", "0.99997"}));
  EXPECT_EQ(interval("neighbors_kept"), (std::vector<std::string>{"2.8%", "3.2%"}));
}

TEST(Colors, CornersAreWhitePurpleGreenAndBlack) {
  EXPECT_EQ(two_way_color(0, 0), (Color{255, 255, 255}));
  EXPECT_EQ(two_way_color(1, 1), (Color{0, 0, 0}));
  // CIELab (35.36, 39, -26) and (35.36, -39, 26), by the Python package colorspacious.
  EXPECT_EQ(two_way_color(1, 0), (Color{123, 57, 125}));
  EXPECT_EQ(two_way_color(0, 1), (Color{0, 97, 39}));
}

TEST(Colors, HalfLightnessIsMiddleGray) { EXPECT_EQ(gray_color(0.5), (Color{119, 119, 119})); }

TEST(Colors, FaultLevelIsAbsolute) {
  EXPECT_EQ(fault_level(1), 0);
  EXPECT_NEAR(fault_level(0.95), 0.5, 1e-12);
  EXPECT_EQ(fault_level(0.2), 1);
}

TEST(Colors, TheRangeWidensOnlyWhereEveryMapWouldBeDark) {
  const auto scoring = [](double score) {
    Diagnosis found;
    found.points.trustworthiness = found.points.continuity = std::vector(100, score);
    return found;
  };
  const Diagnosis good = scoring(0.99);
  const Diagnosis poor = scoring(0.72);
  const Diagnosis worse = scoring(0.51);
  EXPECT_EQ(fitted_fault_range(std::array{&poor, &good}), kDefaultFaultRange);
  EXPECT_DOUBLE_EQ(fitted_fault_range(std::array{&worse, &poor}), 0.3);
}

TEST(Colors, PressureScaleIsSharedAndIgnoresAnOutlier) {
  Diagnosis calm = with_faults(0, 0);
  calm.points.tear_pressure.assign(500, 1);
  Diagnosis strained = calm;
  strained.points.tear_pressure.clear();
  strained.points.false_neighbor_pressure.assign(500, 50);
  strained.points.false_neighbor_pressure[7] = 1e9;
  EXPECT_EQ(pressure_scale(std::array<const Diagnosis*, 1>{&calm}), 1);
  EXPECT_EQ(pressure_scale(std::array<const Diagnosis*, 2>{&calm, &strained}), 50);
}

TEST(Colors, RoundingErrorsOfAPerfectMapStayWhite) {
  Diagnosis perfect = with_faults(0, 0);
  perfect.points.tear_pressure.assign(100, 1e-12);
  const double scale = pressure_scale(std::array<const Diagnosis*, 1>{&perfect});
  EXPECT_EQ(gray_color(pressure_level(1e-12, scale)), (Color{255, 255, 255}));
}

TEST(Verdict, GradesEachFaultByTheShareOfPointsThatHaveIt) {
  EXPECT_EQ(verdict_of(with_faults(0, 0)).headline, "No false neighbours and no tears.");
  EXPECT_EQ(verdict_of(with_faults(10, 100)).headline, "Few false neighbours and some tears.");
  const Verdict glued = verdict_of(with_faults(600, 1));
  EXPECT_EQ(glued.headline, "Many false neighbours and few tears.");
  EXPECT_EQ(glued.false_neighbors, "60% of points clearly have false neighbours.");
  EXPECT_EQ(glued.tears, "0.1% of points are clearly torn from their true neighbours.");
  EXPECT_EQ(glued.distances, "Long distances mean little (rank correlation 0.38).");
}

TEST(Verdict, TearsAloneCallNoGapFalse) {
  EXPECT_EQ(verdict_of(with_faults(10, 100)).advice,
            "Points that look close are alike, but some that are alike lie apart.");
}

TEST(Verdict, MarksEstimates) {
  Diagnosis found = with_faults(100, 100);
  EXPECT_EQ(verdict_of(found).text().find("bout"), std::string::npos);
  found.estimated = true;
  const Verdict verdict = verdict_of(found);
  EXPECT_TRUE(verdict.headline.ends_with("by estimate."));
  EXPECT_TRUE(verdict.neighbors_kept.starts_with("The map keeps about 51%"));
  EXPECT_TRUE(verdict.tears.starts_with("About 10%"));
}

TEST(Verdict, NeverRoundsToPerfect) {
  EXPECT_EQ(score_text(0.999999), "0.9999");
  EXPECT_EQ(score_text(1), "1.0000");
  EXPECT_EQ(percent_text(0.99999), "99.9%");
  EXPECT_EQ(percent_text(0.00002), "0.002%");
}

}  // namespace
}  // namespace truemap
