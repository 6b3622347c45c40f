#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace truemap::cli {

/// While one lives, the signals that ask a process to end are noted instead, so that the run can
/// clean up. One that was ignored stays so. A closed pipe or a file past its size limit is a failed
/// write instead of a signal.
class Signals {
 public:
  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  /// The signal that asked to stop, or 0.
  static int caught();

 private:
  void handle(int signal, void (*handler)(int));

  std::vector<std::pair<int, struct sigaction>> earlier_;
};

/// Throws `Cancelled` if a signal asked to stop.
void stop_if_asked();

}  // namespace truemap::cli
