#include "cli/terminal.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <tuple>

#include "os/os.hpp"
#include "results/layout.hpp"

namespace truemap::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstDrawAfter = 200ms;
constexpr auto kDrawInterval = 100ms;
constexpr std::string_view kEraseLine = "\r\x1b[K";
// A line that wrapped in a narrow window could not be erased.
constexpr std::string_view kWrapOff = "\x1b[?7l";
constexpr std::string_view kWrapOn = "\x1b[?7h";

bool can_draw() {
  const char* kind = std::getenv("TERM");
  return os::is_terminal(os::Stream::Error) &&
         (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

bool output_is_redirected() { return !os::is_terminal(os::Stream::Output); }

void write_standard_error(std::string_view text) {
  // There is nowhere to tell of a failure.
  std::ignore = os::write(os::Stream::Error, text);
}

Terminal::Terminal(bool quiet)
    : quiet_(quiet), is_live_(!quiet && can_draw()), next_draw_(Clock::now() + kFirstDrawAfter) {}

void Terminal::say(std::string_view text) {
  clear_progress();
  if (!quiet_) write_standard_error(text);
}

void Terminal::clear_progress() {
  if (has_drawn_) write_standard_error(kEraseLine);
  has_drawn_ = false;
}

void Terminal::show(const Progress& progress) {
  if (!is_live_ || progress.stage.empty()) return;
  const auto now = Clock::now();
  Progress overall = progress;
  if (progress.whole && expected_ > 0) {
    overall.whole = (ended_ + *progress.whole * current_) / expected_;
  }
  pace_.follow(overall, now);
  if (now < next_draw_) return;
  next_draw_ = now + kDrawInterval;
  has_drawn_ = true;
  const std::string what = (subject_.empty() ? "" : subject_ + ": ") + std::string(progress.stage);
  write_standard_error(
      fmt::format("{}{}{} {}{}", kEraseLine, kWrapOff, printable(what), pace_.bar(now), kWrapOn));
}

}  // namespace truemap::cli
