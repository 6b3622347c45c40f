#include "base/run.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "truemap/error.hpp"

namespace truemap {
namespace {

/// False if `happened` stays false for so long that it never will be true.
template <class Condition>
bool wait_until(Condition happened) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!happened()) {
    if (std::chrono::steady_clock::now() > give_up) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

TEST(Threads, AllWorkAtOnceEachUnderANumberOfItsOwn) {
  truemap::Run run({.threads = 7});
  for (int job = 0; job < 3; ++job) {
    std::atomic<int> arrived = 0;
    std::vector<std::thread::id> threads(run.workers());
    run.parallel_for(7, [&](std::size_t, std::size_t worker) {
      threads.at(worker) = std::this_thread::get_id();
      ++arrived;
      EXPECT_TRUE(wait_until([&] { return arrived == 7; }));
    });
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 7);
    EXPECT_EQ(threads[ThreadPool::kCaller], std::this_thread::get_id());
  }
}

TEST(Threads, RunEveryChunkOnce) {
  truemap::Run run({.threads = 7});
  std::vector<int> visits(100);
  for (int job = 0; job < 200; ++job) {
    run.parallel_for(visits.size(), [&](std::size_t chunk, std::size_t) { ++visits[chunk]; });
  }
  EXPECT_THAT(visits, testing::Each(200));
}

TEST(Threads, PassOnTheErrorOfTheLowestChunkThoughItComesLast) {
  truemap::Run run({.threads = 7});
  std::atomic<bool> later_failed = false;
  const auto fail_from_40 = [&](std::size_t chunk, std::size_t) {
    if (chunk == 40) {
      EXPECT_TRUE(wait_until([&] { return later_failed.load(); }));
    }
    if (chunk > 40) later_failed = true;
    if (chunk >= 40) throw std::runtime_error(std::to_string(chunk));
  };
  EXPECT_THAT([&] { run.parallel_for(100, fail_from_40); },
              testing::ThrowsMessage<std::runtime_error>("40"));
}

TEST(Threads, StopMidwayWhenTheCallbackSaysSo) {
  std::atomic<bool> helped = false;
  const auto until_helped = [&, caller = std::this_thread::get_id()](const Progress&) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return !helped;
  };
  truemap::Run run({.threads = 3, .on_progress = until_helped});
  constexpr std::size_t kChunks = 100'000;
  std::atomic<std::size_t> begun = 0;
  std::atomic<std::size_t> ended = 0;
  const auto work = [&](std::size_t, std::size_t worker) {
    ++begun;
    if (worker != ThreadPool::kCaller) helped = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ++ended;
  };
  EXPECT_THROW(run.parallel_stage("Counting", kChunks, work), Cancelled);
  EXPECT_TRUE(helped.load());
  EXPECT_EQ(ended.load(), begun.load());
  EXPECT_LT(begun.load(), kChunks / 2);
}

TEST(Threads, DoNotStartWhenTheCallbackSaysStop) {
  truemap::Run run({.threads = 2, .on_progress = [](const Progress&) { return false; }});
  std::atomic<int> done = 0;
  EXPECT_THROW(run.parallel_stage("Counting", 100, [&](std::size_t, std::size_t) { ++done; }),
               Cancelled);
  EXPECT_EQ(done, 0);
}

}  // namespace
}  // namespace truemap
