#include "base/run.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <stdexcept>
#include <vector>

#include "truemap/error.hpp"

namespace truemap {
namespace {

TEST(Threads, RunEveryChunkOnce) {
  truemap::Run run({.threads = 7});
  std::vector<int> visits(100);
  for (int job = 0; job < 200; ++job) {
    run.parallel_for(visits.size(), [&](std::size_t chunk, std::size_t) { ++visits[chunk]; });
  }
  EXPECT_THAT(visits, testing::Each(200));
}

TEST(Threads, PassOnTheErrorOfTheLowestChunk) {
  truemap::Run run({.threads = 7});
  const auto fail_from_40 = [](std::size_t chunk, std::size_t) {
    if (chunk >= 40) throw std::runtime_error(std::to_string(chunk));
  };
  EXPECT_THAT([&] { run.parallel_for(100, fail_from_40); },
              testing::ThrowsMessage<std::runtime_error>("40"));
}

TEST(Threads, StopWhenTheCallbackSaysSo) {
  truemap::Run run({.threads = 2, .on_progress = [](const Progress&) { return false; }});
  std::atomic<int> done = 0;
  EXPECT_THROW(run.parallel_stage("Counting", 100, [&](std::size_t, std::size_t) { ++done; }),
               Cancelled);
  EXPECT_EQ(done, 0);
}

}  // namespace
}  // namespace truemap
