// Linux and macOS.

#ifndef _WIN32

#include <fcntl.h>
#include <iconv.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include "os/os.hpp"

namespace truemap::os {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

int descriptor_of(Stream stream) {
  return stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO;
}

std::error_code write_all(int descriptor, std::string_view content) {
  // macOS refuses 2 GB at once.
  constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
  while (!content.empty()) {
    const ssize_t written =
        ::write(descriptor, content.data(), std::min(content.size(), kMostBytes));
    if (written < 0) return last_error();
    content.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

std::error_code write_and_close(int descriptor, std::string_view content) {
  std::error_code error = write_all(descriptor, content);
  // Some file systems tell of a full disk only now. Pipes and devices have nothing to sync.
  if (!error && fsync(descriptor) != 0 && (errno == ENOSPC || errno == EDQUOT || errno == EIO)) {
    error = last_error();
  }
  if (close(descriptor) != 0 && !error) error = last_error();
  return error;
}

class Iconv : public Decoder {
 public:
  explicit Iconv(iconv_t converter) : converter_(converter) {}
  Iconv(const Iconv&) = delete;
  Iconv& operator=(const Iconv&) = delete;
  ~Iconv() override { iconv_close(converter_); }

  bool decode(std::string& bytes, bool is_complete, std::string& text) override {
    constexpr std::size_t kMostGrowth = 4;
    const std::size_t kept = text.size();
    char* from = bytes.data();
    std::size_t from_left = bytes.size();
    std::size_t room = from_left * kMostGrowth;
    text.resize(kept + room);
    char* to = text.data() + kept;
    const std::size_t result = iconv(converter_, &from, &from_left, &to, &room);
    const bool is_decoded =
        result != static_cast<std::size_t>(-1) || (errno == EINVAL && !is_complete);
    text.resize(text.size() - room);
    bytes.erase(0, bytes.size() - from_left);
    return is_decoded;
  }

 private:
  iconv_t converter_;
};

std::atomic<int> caught_signal;

void note(int signal) { caught_signal = signal; }

}  // namespace

Path path_of(std::string_view name) { return name; }

std::string name_of(const Path& path) { return path.string(); }

std::vector<std::string> arguments_of(int count, char** arguments) {
  return {arguments + 1, arguments + count};
}

Kind kind_of(const Path& path, std::error_code& error) {
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) return Kind::Folder;
  if (fs::is_other(status)) return Kind::DeviceOrPipe;
  return fs::exists(status) ? Kind::File : Kind::Absent;
}

bool is_same_file(const Path& first, const Path& second) {
  struct stat a{};
  struct stat b{};
  if (stat(first.c_str(), &a) != 0 || stat(second.c_str(), &b) != 0) return first == second;
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

Path follow_links(const Path& path, std::error_code& error) {
  constexpr int kMostLinks = 40;
  Path found = fs::absolute(path, error);
  for (int links = 0; fs::is_symlink(found, error); ++links) {
    if (links == kMostLinks) {
      error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
      return {};
    }
    found = found.parent_path() / fs::read_symlink(found, error);
  }
  return fs::canonical(found.parent_path(), error) / found.filename();
}

std::error_code check_writable(const Path& path) {
  std::error_code ignored;
  const int rights = fs::is_directory(path, ignored) ? W_OK | X_OK : W_OK;
  return access(path.c_str(), rights) == 0 ? std::error_code() : last_error();
}

std::FILE* open_to_read(const Path& path) {
  return path.empty() ? stdin : std::fopen(path.c_str(), "rb");
}

std::error_code create(const Path& path, std::string_view content, const Path& earlier) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return last_error();
  struct stat status{};
  if (stat(earlier.c_str(), &status) == 0) fchmod(descriptor, status.st_mode & 0777U);
  const std::error_code error = write_and_close(descriptor, content);
  if (error) unlink(path.c_str());
  return error;
}

std::error_code rename(const Path& from, const Path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

std::error_code append(const Path& path, std::string_view content) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return descriptor < 0 ? last_error() : write_and_close(descriptor, content);
}

bool is_terminal(Stream stream) { return isatty(descriptor_of(stream)) != 0; }

std::error_code write(Stream stream, std::string_view content) {
  return write_all(descriptor_of(stream), content);
}

std::unique_ptr<Decoder> Decoder::of(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return nullptr;
  return std::make_unique<Iconv>(converter);
}

std::size_t allowed_processors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

double allowed_memory() {
  double limit =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit own{};
    if (getrlimit(resource, &own) == 0) limit = std::min(limit, static_cast<double>(own.rlim_cur));
  }
  return limit;
}

void use_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void wait_while_equal(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  value.wait(old);
}

void wake_all(std::atomic<std::uint32_t>& value) { value.notify_all(); }

struct Signals::State {
  void handle(int signal, void (*handler)(int)) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    // As under nohup, or in a script's background job.
    if (before.sa_handler == SIG_IGN) return;
    // No SA_RESTART, so that a read that waits on a pipe or a keyboard ends too.
    struct sigaction action{};
    action.sa_handler = handler;
    // A second SIGQUIT still ends a process that hangs, with its core dump.
    if (signal == SIGQUIT) action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(signal, &action, nullptr);
    earlier.emplace_back(signal, before);
  }

  std::vector<std::pair<int, struct sigaction>> earlier;
};

Signals::Signals() : state_(std::make_unique<State>()) {
  caught_signal = 0;
  // A closed terminal, a limit on processor time and a job scheduler's warnings are among these.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2}) {
    state_->handle(signal, note);
  }
  state_->handle(SIGPIPE, SIG_IGN);
  state_->handle(SIGXFSZ, SIG_IGN);
}

Signals::~Signals() {
  for (const auto& [signal, action] : state_->earlier) sigaction(signal, &action, nullptr);
}

int Signals::caught() { return caught_signal; }

}  // namespace truemap::os

#endif
