#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "results/layout.hpp"

namespace truemap::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstDrawAfter = 200ms;
constexpr auto kDrawInterval = 100ms;
constexpr auto kEstimateAfter = 300ms;
constexpr std::size_t kBarWidth = 20;
constexpr std::string_view kEraseLine = "\r\x1b[K";
// A line that wrapped in a narrow window could not be erased.
constexpr std::string_view kWrapOff = "\x1b[?7l";
constexpr std::string_view kWrapOn = "\x1b[?7h";

bool can_draw() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

bool output_is_redirected() { return isatty(STDOUT_FILENO) == 0; }

void write_standard_error(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::fflush(stderr);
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

std::string Terminal::time_left(Clock::time_point now) const {
  if (now - stage_start_ < kEstimateAfter || last_fraction_ <= first_fraction_) return "";
  // The pace is taken at the last advance, so that the time counts down between large steps.
  const std::chrono::duration<double> spent = last_advance_ - stage_start_;
  const std::chrono::duration<double> left =
      spent * (1 - last_fraction_) / (last_fraction_ - first_fraction_) - (now - last_advance_);
  return fmt::format(", about {} left", duration_text(std::max(left.count(), 1.0)));
}

void Terminal::show(const Progress& progress) {
  if (!is_live_) return;
  const auto now = Clock::now();
  const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
  if (progress.stage != stage_ || fraction < last_fraction_) {
    stage_ = progress.stage;
    stage_start_ = now;
    first_fraction_ = fraction;
  }
  if (fraction != last_fraction_) last_advance_ = now;
  last_fraction_ = fraction;
  if (now < next_draw_) return;
  next_draw_ = now + kDrawInterval;
  has_drawn_ = true;
  const std::string bar(static_cast<std::size_t>(fraction * kBarWidth), '#');
  const std::string what = subject_.empty() ? stage_ : subject_ + ": " + stage_;
  write_standard_error(fmt::format("{}{}{} [{:-<{}}] {:.0f}%{}{}", kEraseLine, kWrapOff,
                                   printable(what), bar, kBarWidth, 100 * fraction, time_left(now),
                                   kWrapOn));
}

}  // namespace truemap::cli
