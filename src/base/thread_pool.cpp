#include "base/thread_pool.hpp"

#include <algorithm>
#include <chrono>

#include "os/os.hpp"

namespace truemap {
namespace {

constexpr std::uint32_t kOpen = 1U << 31U;

// The stress engine starts a job every few hundred microseconds, and waking a sleeping thread
// would cost a good share of that.
void wait_for_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto sleep_at = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (value.load() == old) {
    if (std::chrono::steady_clock::now() > sleep_at) os::wait_while_equal(value, old);
  }
}

}  // namespace

ThreadPool::~ThreadPool() {
  ending_ = true;
  ++job_;
  os::wake_all(job_);
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(std::size_t chunks, const Body& body) {
  if (workers_ == 1 || chunks <= 1) {
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) body(chunk, kCaller);
    return;
  }
  while (helpers_.size() + 1 < std::min(workers_, chunks)) {
    helpers_.emplace_back(
        [this, worker = helpers_.size() + 1, seen = job_.load()] { help(worker, seen); });
  }
  body_ = &body;
  chunks_ = chunks;
  failures_.assign(workers_, {chunks, nullptr});
  next_chunk_ = 0;
  in_job_ = kOpen;
  ++job_;
  os::wake_all(job_);

  take_chunks(kCaller);
  for (std::uint32_t inside = in_job_ -= kOpen; inside != 0; inside = in_job_.load()) {
    wait_for_change(in_job_, inside);
  }
  const Failure& first = *std::ranges::min_element(failures_, {}, &Failure::chunk);
  if (first.exception) std::rethrow_exception(first.exception);
}

void ThreadPool::help(std::size_t worker, std::uint32_t seen_job) {
  while (true) {
    wait_for_change(job_, seen_job);
    seen_job = job_.load();
    if (ending_) return;
    std::uint32_t in_job = in_job_.load();
    while (in_job >= kOpen && !in_job_.compare_exchange_weak(in_job, in_job + 1)) {
    }
    if (in_job < kOpen) continue;
    take_chunks(worker);
    if (--in_job_ == 0) os::wake_all(in_job_);
  }
}

void ThreadPool::take_chunks(std::size_t worker) {
  for (std::size_t chunk = next_chunk_++; chunk < chunks_; chunk = next_chunk_++) {
    try {
      (*body_)(chunk, worker);
    } catch (...) {
      failures_[worker] = {chunk, std::current_exception()};
      next_chunk_ = chunks_;
    }
  }
}

}  // namespace truemap
