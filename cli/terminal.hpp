#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>

#include "base/pace.hpp"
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
  /// The time left is then that of all calls that follow, whose costs add up to `total`. 0 ends
  /// that.
  void expect(double total) { expected_ = total; }
  void begin_call(double cost) { ended_ += std::exchange(current_, cost); }

 private:
  using Clock = Pace::Clock;

  bool quiet_;
  bool is_live_;
  bool has_drawn_ = false;
  std::string subject_;
  double expected_ = 0;
  double ended_ = 0;
  double current_ = 0;
  Pace pace_;
  Clock::time_point next_draw_;
};

bool output_is_redirected();
void write_standard_error(std::string_view text);

}  // namespace truemap::cli
