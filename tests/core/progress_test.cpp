#include <gmock/gmock.h>

#include <chrono>
#include <optional>
#include <thread>

#include "base/pace.hpp"
#include "base/plan.hpp"

namespace truemap {
namespace {

/// Waits out the time between reports, so that each poll makes one.
void wait_for_next_report() { std::this_thread::sleep_for(std::chrono::milliseconds(51)); }

TEST(Plan, SharesOutAStepAmongThoseOfAnother) {
  std::optional<double> whole;
  truemap::Run run({.on_progress = [&](const Progress& now) {
    whole = now.whole;
    return true;
  }});
  const auto whole_at = [&](double fraction) {
    wait_for_next_report();
    run.report(fraction);
    return whole;
  };
  Plan(run, Plan::Of::Step, 1).next(1);
  EXPECT_EQ(whole_at(0.5), std::nullopt);

  Plan call(run, Plan::Of::Call, 4);
  call.next(1);
  call.next(2);
  {
    Plan step(run, Plan::Of::Step, 10);
    step.next(5);
    step.next(5);
    EXPECT_EQ(whole_at(0.5), 0.625);
    EXPECT_EQ(whole_at(0), 0.625);
  }
  call.next(1);
  EXPECT_EQ(whole_at(0.5), 0.875);
}

TEST(Pace, FollowsTheWholeCallAcrossStagesAndElseTheStage) {
  const auto at = [](int seconds) {
    return Pace::Clock::time_point(std::chrono::seconds(seconds));
  };
  Pace pace;
  pace.follow({"First", 0, 0}, at(0));
  EXPECT_EQ(pace.time_left(at(0)), "");
  pace.follow({"Second", 0.9, 0.25}, at(20));
  EXPECT_EQ(pace.fraction(), 0.25);
  EXPECT_EQ(pace.time_left(at(20)), ", about 60 s left");
  EXPECT_EQ(pace.time_left(at(30)), ", about 50 s left");
  EXPECT_EQ(pace.bar(at(30)), "[#####---------------] 25%, about 50 s left");

  pace.follow({"Third", 0}, at(100));
  pace.follow({"Third", 0.5}, at(400));
  EXPECT_EQ(pace.time_left(at(400)), ", about 5 min left");
}

}  // namespace
}  // namespace truemap
