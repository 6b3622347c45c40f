#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace truemap {

/// Hands chunks of work to the calling thread and to helpers, which start when first needed.
class ThreadPool {
 public:
  using Body = std::function<void(std::size_t chunk, std::size_t worker)>;
  static constexpr std::size_t kCaller = 0;

  explicit ThreadPool(std::size_t workers) : workers_(workers) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  std::size_t workers() const { return workers_; }

  /// After an exception no further chunk starts, and that of the lowest chunk is rethrown.
  void run(std::size_t chunks, const Body& body);

 private:
  struct Failure {
    std::size_t chunk = 0;
    std::exception_ptr exception;
  };

  void help(std::size_t worker, std::uint32_t seen_job);
  void take_chunks(std::size_t worker);

  std::size_t workers_;
  const Body* body_ = nullptr;
  std::size_t chunks_ = 0;
  std::vector<Failure> failures_;
  std::atomic<std::size_t> next_chunk_{0};
  std::atomic<std::uint32_t> job_{0};
  /// The number of helpers inside the job, plus `kOpen` while more may enter. The caller waits
  /// only for those inside, so a helper that the system has put aside holds nothing up.
  std::atomic<std::uint32_t> in_job_{0};
  std::atomic<bool> ending_{false};
  std::vector<std::thread> helpers_;
};

}  // namespace truemap
