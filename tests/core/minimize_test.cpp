#include "base/minimize.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "base/random.hpp"

namespace truemap {
namespace {

Descent minimize_from(std::vector<double>& point, const Objective& objective,
                      const Stopping& stopping = {.most_steps = 1000}) {
  Run run({.threads = 1});
  return minimize(objective, point, stopping, run);
}

/// Least at (1, 1), where it is `floor`.
Objective rosenbrock(double floor = 0) {
  return [floor](std::span<const double> at, std::span<double> gradient) {
    const double across = at[1] - at[0] * at[0];
    gradient[0] = -400 * across * at[0] - 2 * (1 - at[0]);
    gradient[1] = 200 * across;
    return floor + 100 * across * across + (1 - at[0]) * (1 - at[0]);
  };
}

// With no tolerance, each of these runs can only end in a line search that finds nothing.
TEST(Minimize, AMinimumToRoundingIsConvergence) {
  Random random(1);
  for (const double floor : {0.0, 1.0, -1e3}) {
    for (int start = 0; start < 20; ++start) {
      std::vector<double> point{1 + random.uniform(), 1 + random.uniform()};
      EXPECT_EQ(minimize_from(point, rosenbrock(floor)).termination, Termination::Converged);
      EXPECT_THAT(point, testing::Each(testing::DoubleNear(1, 1e-4)));
    }
  }
}

TEST(Minimize, AStartAtTheMinimumIsConvergence) {
  for (const double offset : {0.0, 1e-15, 1e-9}) {
    std::vector<double> point{1 + offset, 1};
    const Descent descent = minimize_from(point, rosenbrock(1));
    EXPECT_EQ(descent.termination, Termination::Converged) << offset;
    EXPECT_EQ(descent.steps, 0);
  }
}

TEST(Minimize, AWrongGradientFailsTheLineSearch) {
  std::vector<double> point{3};
  const Descent descent = minimize_from(point, [](auto at, auto gradient) {
    gradient[0] = -2 * at[0];
    return at[0] * at[0];
  });
  EXPECT_EQ(descent.termination, Termination::LineSearchFailed);
  EXPECT_EQ(descent.value, 9);
}

TEST(Minimize, TheEdgeOfWhereTheValueIsDefinedIsNoMinimum) {
  for (const double undefined : {HUGE_VAL, std::nan("")}) {
    for (const double start : {3.0, 1.0}) {
      std::vector<double> point{start};
      const Descent descent = minimize_from(point, [&](auto at, auto gradient) {
        if (at[0] < 2) return undefined;
        gradient[0] = 2 * at[0];
        return at[0] * at[0];
      });
      EXPECT_EQ(descent.termination, Termination::LineSearchFailed) << start;
    }
  }
}

TEST(Minimize, TheStepLimitIsReported) {
  std::vector<double> point{-1.2, 1};
  const Descent descent = minimize_from(point, rosenbrock(), {.most_steps = 3});
  EXPECT_EQ(descent.termination, Termination::StepLimit);
  EXPECT_EQ(descent.steps, 3);
}

TEST(Minimize, OnlyConvergenceGoesWithoutANote) {
  std::vector<std::string> notes;
  for (const auto why :
       {Termination::Converged, Termination::StepLimit, Termination::LineSearchFailed}) {
    note_termination(why, "It was still falling", notes);
  }
  EXPECT_THAT(notes, testing::ElementsAre("It was still falling at the last step.",
                                          testing::HasSubstr("line search")));
}

}  // namespace
}  // namespace truemap
