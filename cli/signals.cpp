#include "cli/signals.hpp"

#include <atomic>

#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

std::atomic<int> caught_signal;

void note(int signal) { caught_signal = signal; }

}  // namespace

Signals::Signals() {
  caught_signal = 0;
  // A closed terminal, a limit on processor time and a job scheduler's warnings are among these.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2}) {
    handle(signal, note);
  }
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
}

Signals::~Signals() {
  for (const auto& [signal, action] : earlier_) sigaction(signal, &action, nullptr);
}

int Signals::caught() { return caught_signal; }

void Signals::handle(int signal, void (*handler)(int)) {
  struct sigaction earlier{};
  sigaction(signal, nullptr, &earlier);
  // As under nohup, or in a script's background job.
  if (earlier.sa_handler == SIG_IGN) return;
  // No SA_RESTART, so that a read that waits on a pipe or a keyboard ends too.
  struct sigaction action{};
  action.sa_handler = handler;
  // A second SIGQUIT still ends a process that hangs, with its core dump.
  if (signal == SIGQUIT) action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(signal, &action, nullptr);
  earlier_.emplace_back(signal, earlier);
}

void stop_if_asked() {
  if (Signals::caught() != 0) throw Cancelled();
}

}  // namespace truemap::cli
