#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/run.hpp"

struct gzFile_s;

namespace truemap::io {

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
    void operator()(gzFile_s* file) const;
  };

  std::size_t read_file(char* into, std::size_t count);

  Run* run_;
  std::unique_ptr<gzFile_s, Closer> file_;
  std::optional<std::uint64_t> file_size_;
  std::uint64_t unpacked_ = 0;
  std::string held_;
  std::size_t held_start_ = 0;
};

}  // namespace truemap::io
