#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/thread_pool.hpp"
#include "truemap/run.hpp"

namespace truemap {

/// The threads, seed and progress of one call. Its threads end with it, so none crosses a fork.
class Run {
 public:
  /// Gets a chunk's number, and a number below `workers()` that no other running chunk has.
  using ChunkBody = std::function<void(std::size_t chunk, std::size_t worker)>;

  explicit Run(RunOptions options);

  std::uint64_t seed() const { return options_.seed; }
  std::size_t workers() const { return pool_.workers(); }

  // These three are for the calling thread alone, and throw `Cancelled` when asked to stop.
  void begin(std::string_view stage);
  void report(double fraction);
  void poll();

  /// Runs every chunk once, in any order. Callers fix the chunks by the size of the work alone and
  /// combine their results in order, so that the thread count cannot change a bit. A chunk should
  /// take well under a second, as cancelling waits for it. Calls must not nest.
  void parallel_for(std::size_t chunks, const ChunkBody& body);
  /// `parallel_for` as a stage of its own, with its progress reported.
  void parallel_stage(std::string_view stage, std::size_t chunks, const ChunkBody& body);

 private:
  friend class Plan;

  /// A part of the whole call, which goes from 0 to 1.
  struct Step {
    double begin;
    double end;
  };

  void advance(double fraction);

  RunOptions options_;
  ThreadPool pool_;
  std::string stage_;
  double fraction_ = 0;
  std::optional<Step> step_;
  std::optional<double> whole_;
  std::chrono::steady_clock::time_point next_report_;
};

/// Splits `total` items into runs of `size`; the last may be shorter.
struct Chunks {
  std::size_t total;
  std::size_t size;

  std::size_t count() const { return (total + size - 1) / size; }
  std::size_t begin(std::size_t chunk) const { return chunk * size; }
  std::size_t end(std::size_t chunk) const { return std::min(total, (chunk + 1) * size); }
  std::size_t length(std::size_t chunk) const { return end(chunk) - begin(chunk); }

  template <class Items>
  auto of(Items& items, std::size_t chunk) const {
    return std::span(items).subspan(begin(chunk), length(chunk));
  }
};

/// Something that each worker needs one of, made when it first asks.
template <class T>
class PerWorker {
 public:
  explicit PerWorker(const Run& run) : slots_(run.workers()) {}

  template <class... Arguments>
  T& get(std::size_t worker, Arguments&&... arguments) {
    if (!slots_[worker])
      slots_[worker] = std::make_unique<T>(std::forward<Arguments>(arguments)...);
    return *slots_[worker];
  }

  /// In no order that a result may depend on.
  template <class Visit>
  void for_each(Visit visit) {
    for (auto& slot : slots_) {
      if (slot) visit(*slot);
    }
  }

 private:
  std::vector<std::unique_ptr<T>> slots_;
};

}  // namespace truemap
