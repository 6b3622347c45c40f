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
  handle(SIGINT, note);
  handle(SIGTERM, note);
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
}

Signals::~Signals() {
  for (const auto& [signal, action] : earlier_) sigaction(signal, &action, nullptr);
}

int Signals::caught() { return caught_signal; }

void Signals::handle(int signal, void (*handler)(int)) {
  // No SA_RESTART, so that a read that waits on a pipe or a keyboard ends too.
  struct sigaction action{};
  action.sa_handler = handler;
  struct sigaction earlier{};
  sigaction(signal, &action, &earlier);
  earlier_.emplace_back(signal, earlier);
}

void stop_if_asked() {
  if (Signals::caught() != 0) throw Cancelled();
}

}  // namespace truemap::cli
