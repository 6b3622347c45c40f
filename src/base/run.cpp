#include "base/run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "base/machine.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr auto kReportInterval = std::chrono::milliseconds(50);
constexpr int kMostThreads = 1024;

std::size_t worker_count(int threads) {
  if (threads < 0 || threads > kMostThreads) {
    throw OptionError(
        fmt::format("threads must be from 1 to {}, or 0 for all, not {}", kMostThreads, threads));
  }
  return threads == 0 ? available_processors() : static_cast<std::size_t>(threads);
}

}  // namespace

Run::Run(RunOptions options)
    : options_(std::move(options)), pool_(worker_count(options_.threads)) {}

void Run::begin(std::string_view stage) {
  stage_ = stage;
  report(0);
}

void Run::report(double fraction) {
  advance(fraction);
  poll();
}

void Run::advance(double fraction) {
  fraction_ = fraction;
  if (step_) whole_ = std::max(whole_.value_or(0), std::lerp(step_->begin, step_->end, fraction));
}

void Run::poll() {
  if (!options_.on_progress) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_report_) return;
  next_report_ = now + kReportInterval;
  if (!options_.on_progress({stage_, fraction_, whole_})) throw Cancelled();
}

void Run::parallel_for(std::size_t chunks, const ChunkBody& body) {
  pool_.run(chunks, [&](std::size_t chunk, std::size_t worker) {
    if (worker == ThreadPool::kCaller) poll();
    body(chunk, worker);
  });
}

void Run::parallel_stage(std::string_view stage, std::size_t chunks, const ChunkBody& body) {
  begin(stage);
  parallel_for(chunks, [&](std::size_t chunk, std::size_t worker) {
    if (worker == ThreadPool::kCaller) {
      advance(static_cast<double>(chunk) / static_cast<double>(chunks));
    }
    body(chunk, worker);
  });
}

}  // namespace truemap
