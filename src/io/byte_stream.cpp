#include "io/byte_stream.hpp"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "io/limits.hpp"
#include "io/words.hpp"

namespace truemap::io {

void ByteStream::Closer::operator()(gzFile_s* file) const { gzclose(file); }

ByteStream::ByteStream(std::string bytes, Run& run) : run_(&run), held_(std::move(bytes)) {}

ByteStream ByteStream::open(const std::filesystem::path& path, Run& run) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) fail("this is a folder, not a file");
  ByteStream stream({}, run);
  stream.file_.reset(path.empty() ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"));
  if (!stream.file_) fail("cannot be opened: {}", std::generic_category().message(errno));
  const std::uint64_t size = std::filesystem::file_size(path, error);
  if (!error && size > 0) stream.file_size_ = size;
  return stream;
}

std::string_view ByteStream::peek(std::size_t count) {
  const std::size_t held = held_.size();
  if (held < held_start_ + count) {
    held_.resize(held_start_ + count);
    held_.resize(held + read_file(held_.data() + held, held_.size() - held));
  }
  return std::string_view(held_).substr(held_start_, count);
}

std::size_t ByteStream::read(char* into, std::size_t count) {
  run_->poll();
  const std::size_t held = held_.copy(into, count, held_start_);
  held_start_ += held;
  return held + read_file(into + held, count - held);
}

std::optional<std::uint64_t> ByteStream::bytes_left() const {
  const std::uint64_t held = held_.size() - held_start_;
  if (!file_) return held;
  if (!file_size_ || gzdirect(file_.get()) == 0) return std::nullopt;
  return held + *file_size_ - std::min(*file_size_, unpacked_);
}

std::size_t ByteStream::read_file(char* into, std::size_t count) {
  if (!file_ || count == 0) return 0;
  const std::size_t got = gzfread(into, 1, count, file_.get());
  const int cause = errno;
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO && cause == EINTR) throw Cancelled();
  if (status == Z_ERRNO) fail("cannot be read: {}", std::generic_category().message(cause));
  if (status == Z_BUF_ERROR) fail("the gzip data ends early; the file is cut short");
  if (status != Z_OK) fail("the gzip data is damaged");

  unpacked_ += got;
  // A pipe cannot tell its offset. What comes through one is bounded by the checks on memory.
  const auto packed = gzoffset(file_.get());
  require_unpacked_size(unpacked_, packed > 0 ? static_cast<std::uint64_t>(packed) : unpacked_);
  const double done =
      file_size_ ? static_cast<double>(packed) / static_cast<double>(*file_size_) : 0.0;
  run_->report(std::clamp(done, 0.0, 1.0));
  return got;
}

}  // namespace truemap::io
