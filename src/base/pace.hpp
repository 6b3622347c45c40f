#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "truemap/run.hpp"

namespace truemap {

/// Follows reports of progress, and tells the time left: of the whole call where that is reported,
/// and else of the stage.
class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  void follow(const Progress& progress, Clock::time_point now);

  double fraction() const { return last_fraction_; }
  /// As in ", about 3 min left", or empty while it is too early to say.
  std::string time_left(Clock::time_point now) const;
  /// As in "[#########-----------] 46%, about 9 min left".
  std::string bar(Clock::time_point now) const;

 private:
  /// None while the whole call is followed.
  std::optional<std::string> stage_ = "";
  double first_fraction_ = 0;
  double last_fraction_ = 0;
  Clock::time_point start_;
  Clock::time_point last_advance_;
};

}  // namespace truemap
