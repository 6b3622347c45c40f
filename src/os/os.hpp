// All that differs between operating systems. `posix.cpp` and `windows*.cpp` each define it.

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace truemap::os {

using Path = std::filesystem::path;

// Names. On Windows they are UTF-8, which `Path`'s own conversions may take for a code page.

Path path_of(std::string_view name);
std::string name_of(const Path& path);
/// Without the program's own name.
std::vector<std::string> arguments_of(int count, char** arguments);

// Files. All are binary.

/// The functions below know these names on every system.
inline constexpr const char* kStandardInput = "/dev/stdin";
inline constexpr const char* kStandardOutput = "/dev/stdout";
inline constexpr const char* kStandardError = "/dev/stderr";
inline constexpr const char* kNullDevice = "/dev/null";

enum class Kind { Absent, File, Folder, DeviceOrPipe };
Kind kind_of(const Path& path, std::error_code& error);
/// Unlike `std::filesystem::equivalent`, this also compares pipes, devices and absent files.
bool is_same_file(const Path& first, const Path& second);
/// The file that writing to `path` would change. It need not exist, but its folder must.
Path follow_links(const Path& path, std::error_code& error);
/// Why a file may not be written, or a folder not be added to.
std::error_code check_writable(const Path& path);

/// An empty path is standard input. Gives null, and sets `errno`, on failure.
std::FILE* open_to_read(const Path& path);
/// Makes a file with the permissions of `earlier`, if that exists. Leaves none on failure.
std::error_code create(const Path& path, std::string_view content, const Path& earlier);
/// In one step, also where `to` exists.
std::error_code rename(const Path& from, const Path& to);
std::error_code append(const Path& path, std::string_view content);

enum class Stream { Output, Error };
bool is_terminal(Stream stream);
/// A terminal takes `content` as UTF-8 with ANSI escapes.
std::error_code write(Stream stream, std::string_view content);

// Text.

/// Turns bytes into UTF-8.
class Decoder {
 public:
  /// Gives null for an encoding that is not known. UTF-16 and UTF-32 must name their byte order.
  static std::unique_ptr<Decoder> of(const std::string& encoding);
  virtual ~Decoder() = default;

  /// Moves `bytes` to the end of `text`, as far as they are valid, and tells whether all were.
  /// Unless they are complete, a character that is cut in two stays in `bytes`.
  virtual bool decode(std::string& bytes, bool is_complete, std::string& text) = 0;
};

// The machine. Linux's cgroups are only files, which `base/cgroups.hpp` reads.

std::size_t allowed_processors();
/// In bytes: the machine's memory, or the process's own limit if that is less.
double allowed_memory();
/// A hint, which a system may ignore.
void use_huge_pages(void* memory, std::size_t bytes);

/// `std::atomic::wait`, which can miss its wake-up in MinGW's GCC 12 (GCC bug 106183).
void wait_while_equal(const std::atomic<std::uint32_t>& value, std::uint32_t old);
void wake_all(std::atomic<std::uint32_t>& value);

/// While one lives, what asks a process to end, such as Ctrl-C, is noted instead, so that the run
/// can clean up, and it breaks off a read or a write that waits. A signal that was ignored stays
/// so. A closed pipe or a file past its size limit is a failed write instead of a signal.
class Signals {
 public:
  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  /// The signal that asked to stop, or 0.
  static int caught();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace truemap::os
