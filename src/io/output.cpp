#include "io/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "io/byte_stream.hpp"
#include "io/source.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStandardOutput = "/dev/stdout";

[[noreturn]] void refuse(const std::string& name, std::string_view cause) {
  throw Error(
      fmt::format("cannot write {}: {}", name == "-" ? "standard output" : printable(name), cause));
}

[[noreturn]] void refuse(const std::string& name, int cause) {
  if (cause == EINTR) throw Cancelled();
  refuse(name, cause == EPIPE ? "the pipe was closed by the program that reads it"
                              : std::generic_category().message(cause));
}

/// Gives 0, or the error's number.
int write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0) return errno;
    content.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

void write_and_close(const std::string& name, int descriptor, std::string_view content) {
  if (descriptor < 0) refuse(name, errno);
  int cause = write_all(descriptor, content);
  // Some file systems tell of a full disk only now. Pipes and devices have nothing to sync.
  if (cause == 0 && fsync(descriptor) != 0 &&
      (errno == ENOSPC || errno == EDQUOT || errno == EIO)) {
    cause = errno;
  }
  if (close(descriptor) != 0 && cause == 0) cause = errno;
  if (cause != 0) refuse(name, cause);
}

/// Unlike `fs::equivalent`, this also compares pipes and devices.
bool is_same_file(const fs::path& first, const fs::path& second) {
  struct stat a{};
  struct stat b{};
  if (stat(first.c_str(), &a) != 0 || stat(second.c_str(), &b) != 0) return first == second;
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Also follows a link to a file that does not exist yet.
fs::path follow_links(const std::string& name) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path path = fs::absolute(name, error);
  for (int links = 0; fs::is_symlink(path, error); ++links) {
    if (links == kMostLinks) refuse(name, ELOOP);
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  const fs::path folder = fs::canonical(path.parent_path(), error);
  if (error == std::errc::no_such_file_or_directory) refuse(name, "its folder does not exist");
  if (error) refuse(name, error.value());
  return folder / path.filename();
}

std::string packed(const std::string& name, std::string content) {
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindowBits, kMemoryLevel,
               Z_DEFAULT_STRATEGY);
  std::string result(deflateBound(&stream, content.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(content.data());
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = reinterpret_cast<Bytef*>(result.data());
  stream.avail_out = static_cast<uInt>(result.size());
  const bool is_whole =
      deflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_in == content.size();
  result.resize(stream.total_out);
  deflateEnd(&stream);
  if (!is_whole) refuse(name, "it is too large to pack; leave out .gz");
  return result;
}

}  // namespace

Outputs::Outputs(const std::vector<std::string>& sources) {
  for (const std::string& source : sources) {
    const fs::path file = locate(source).file;
    const SidecarFiles sidecars = sidecars_of(file);
    inputs_.insert(inputs_.end(),
                   {file.empty() ? "/dev/stdin" : file, sidecars.features, sidecars.barcodes});
  }
  // A terminal may well be both read and written.
  std::erase_if(inputs_, [](const fs::path& input) {
    std::error_code error;
    return !fs::is_regular_file(input, error);
  });
}

Outputs::~Outputs() {
  for (const Target& target : targets_) {
    std::error_code error;
    if (!target.staged.empty()) fs::remove(target.staged, error);
  }
}

void Outputs::add(const std::string& path) {
  if (path.empty()) throw OptionError("the name of an output is empty");
  Target target{.name = path, .file = path == "-" ? kStandardOutput : path};
  std::error_code error;
  const fs::file_status status = fs::status(target.file, error);
  if (fs::is_directory(status) || path.ends_with('/')) refuse(path, "it is a folder");
  if (error == std::errc::filename_too_long) refuse(path, error.value());
  target.is_stream = path == "-" || fs::is_other(status) || path.starts_with("/dev/fd/") ||
                     is_same_file(path, kStandardOutput) || is_same_file(path, "/dev/stderr");
  if (!target.is_stream) target.file = follow_links(path);

  for (const fs::path& input : inputs_) {
    if (is_same_file(input, target.file)) {
      refuse(path, fmt::format("it would overwrite the input {}", printable(input.string())));
    }
  }
  for (const Target& other : targets_) {
    if (is_same_file(other.file, target.file) && !is_same_file(target.file, "/dev/null")) {
      refuse(path, "two outputs would go to the same place");
    }
  }
  if (path != "-" && fs::exists(status) && access(target.file.c_str(), W_OK) != 0) {
    refuse(path, errno);
  }
  if (!target.is_stream && access(target.file.parent_path().c_str(), W_OK | X_OK) != 0) {
    refuse(path, errno);
  }
  targets_.push_back(std::move(target));
}

void Outputs::write(const std::string& path, std::string content) {
  const auto target = std::ranges::find_if(
      targets_, [&](const Target& one) { return one.name == path && !one.is_written; });
  if (target == targets_.end()) refuse(path, "it was not planned as an output");
  target->is_written = true;
  if (path.ends_with(".gz")) content = packed(path, std::move(content));
  if (target->is_stream) {
    target->content = std::move(content);
    return;
  }
  const fs::path staged =
      target->file.parent_path() / fmt::format(".truemap-{:08x}.part", std::random_device()());
  struct stat earlier{};
  const bool replaces = stat(target->file.c_str(), &earlier) == 0;
  const int descriptor = open(staged.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor >= 0 && replaces) fchmod(descriptor, earlier.st_mode & 0777U);
  try {
    write_and_close(path, descriptor, content);
  } catch (...) {
    // The other outputs may still be committed.
    if (descriptor >= 0) unlink(staged.c_str());
    throw;
  }
  target->staged = staged;
}

void Outputs::commit() {
  // Streams go first: they can still fail, and a rename hardly can.
  for (const Target& target : targets_) {
    if (!target.is_stream || !target.is_written) continue;
    if (is_same_file(target.file, kStandardOutput)) {
      // Ids and labels must not drive a terminal.
      write_standard_output(isatty(STDOUT_FILENO) != 0 ? printable(target.content, "\n\t")
                                                       : target.content);
    } else {
      write_and_close(target.name, open(target.file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC),
                      target.content);
    }
  }
  for (Target& target : targets_) {
    if (target.staged.empty()) continue;
    if (std::rename(target.staged.c_str(), target.file.c_str()) != 0) refuse(target.name, errno);
    target.staged.clear();
  }
  targets_.clear();
}

void write_standard_output(std::string_view text) {
  const int cause = std::fflush(stdout) == 0 ? write_all(STDOUT_FILENO, text) : errno;
  if (cause != 0) refuse("-", cause);
}

}  // namespace truemap::io
