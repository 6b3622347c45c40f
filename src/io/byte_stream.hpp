#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.hpp"

struct z_stream_s;

namespace truemap::io {

/// Asks zlib for the gzip format.
constexpr int kGzipWindowBits = 15 + 16;

/// The bytes of a file, unpacked if it is gzip, read once from start to end. Reading reports
/// progress, and so may throw `Cancelled`.
class ByteStream {
 public:
  /// An empty path is standard input.
  static ByteStream open(const std::filesystem::path& path, Run& run);
  ByteStream(std::string bytes, Run& run);

  /// The next bytes, which `read` will give again. Fewer than asked for only at the end.
  std::string_view peek(std::size_t count);
  /// Gives fewer than `count` only at the end.
  std::size_t read(char* into, std::size_t count);
  /// Known for a plain file, and not for a pipe or a packed file.
  std::optional<std::uint64_t> bytes_left() const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
    void operator()(z_stream_s* gzip) const;
  };

  std::size_t read_stored(char* into, std::size_t count);
  std::size_t read_packed(char* into, std::size_t count);
  std::size_t read_file(char* into, std::size_t count);

  Run* run_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::optional<std::uint64_t> file_size_;
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  // Not `gzread`, which cannot tell how much of a pipe it has used, as the limit needs.
  std::unique_ptr<z_stream_s, Closer> gzip_;
  std::vector<char> packed_;
  bool member_has_ended_ = false;
  std::string held_;
  std::size_t held_start_ = 0;
};

}  // namespace truemap::io
