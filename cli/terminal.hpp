#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "truemap/run.hpp"

namespace truemap::cli {

/// Standard error: words for the user and, on a terminal, a line of progress.
class Terminal {
 public:
  explicit Terminal(bool quiet);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { clear_progress(); }

  /// Whether someone is watching.
  bool is_live() const { return is_live_; }
  void say(std::string_view text);
  void show(const Progress& progress);
  void clear_progress();
  /// Opens the line of progress, to say which of several maps it is about.
  void set_subject(std::string subject) { subject_ = std::move(subject); }

 private:
  using Clock = std::chrono::steady_clock;

  std::string time_left(Clock::time_point now) const;

  bool quiet_;
  bool is_live_;
  bool has_drawn_ = false;
  std::string subject_;
  std::string stage_;
  double first_fraction_ = 0;
  double last_fraction_ = 0;
  Clock::time_point stage_start_;
  Clock::time_point last_advance_;
  Clock::time_point next_draw_;
};

bool output_is_redirected();
void write_standard_error(std::string_view text);

}  // namespace truemap::cli
