#include "cli/run.hpp"

#include <csignal>
#include <new>
#include <stdexcept>

#include "base/spelling.hpp"
#include "cli/commands.hpp"
#include "io/output.hpp"
#include "os/os.hpp"
#include "results/layout.hpp"
#include "truemap/error.hpp"

namespace truemap::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;
constexpr int kSignalled = 128;
constexpr std::string_view kOutOfMemory =
    "out of memory: the job is too large for this machine; try fewer rows, or --pca for wide data";

void execute(const Arguments& arguments, const io::Readers& readers,
             const SpaceFinder& find_space) {
  if (arguments.command == nullptr) {
    io::write_standard_output(arguments.help);
    return;
  }
  Terminal terminal(arguments.quiet);
  const auto on_progress = [&](const Progress& progress) {
    terminal.show(progress);
    return os::Signals::caught() == 0;
  };
  Context context{readers, terminal, {arguments.seed, arguments.threads, on_progress}, find_space};
  arguments.command(arguments, context);
}

int fail(std::string_view message, int status) {
  // A signal also breaks off a read or a write, which then looks like a fault of the file.
  const int signal = os::Signals::caught();
  write_standard_error("truemap: " + printable(signal != 0 ? "interrupted" : message) + '\n');
  return signal != 0 ? kSignalled + signal : status;
}

}  // namespace

int run(const std::vector<std::string>& args, const io::Readers& readers,
        const SpaceFinder& find_space) {
  const os::Signals signals;
  const CalledBy command(Caller::Command);
  try {
    execute(parse_arguments(args), readers, find_space);
    return 0;
  } catch (const Cancelled& error) {
    return fail(error.what(), kSignalled + SIGINT);
  } catch (const OptionError& error) {
    return fail(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return fail(kOutOfMemory, kFailed);
  } catch (const std::length_error&) {
    return fail(kOutOfMemory, kFailed);
  } catch (const std::exception& error) {
    return fail(error.what(), kFailed);
  }
}

}  // namespace truemap::cli
