#include "base/pace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace truemap {
namespace {

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void Pace::follow(const Progress& progress, Clock::time_point now) {
  const double fraction = std::clamp(progress.whole.value_or(progress.fraction), 0.0, 1.0);
  const auto stage = progress.whole ? std::nullopt : std::optional<std::string>(progress.stage);
  if (stage != stage_ || fraction < last_fraction_) {
    stage_ = stage;
    start_ = now;
    first_fraction_ = fraction;
  }
  if (fraction != last_fraction_) last_advance_ = now;
  last_fraction_ = fraction;
}

std::string Pace::time_left(Clock::time_point now) const {
  constexpr auto kEstimateAfter = std::chrono::milliseconds(300);
  if (now - start_ < kEstimateAfter || last_fraction_ <= first_fraction_) return "";
  // The pace is taken at the last advance, so that the time counts down between large steps.
  const std::chrono::duration<double> spent = last_advance_ - start_;
  const std::chrono::duration<double> left =
      spent * (1 - last_fraction_) / (last_fraction_ - first_fraction_) - (now - last_advance_);
  return fmt::format(", about {} left", duration_text(std::max(left.count(), 1.0)));
}

std::string Pace::bar(Clock::time_point now) const {
  constexpr int kWidth = 20;
  const std::string filled(static_cast<std::size_t>(last_fraction_ * kWidth), '#');
  return fmt::format("[{:-<{}}] {:.0f}%{}", filled, kWidth, 100 * last_fraction_, time_left(now));
}

}  // namespace truemap
