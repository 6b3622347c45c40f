#include "io/byte_stream.hpp"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "io/limits.hpp"
#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {

void ByteStream::Closer::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

void ByteStream::Closer::operator()(z_stream_s* gzip) const {
  inflateEnd(gzip);
  delete gzip;
}

ByteStream::ByteStream(std::string bytes, Run& run) : run_(&run), held_(std::move(bytes)) {}

ByteStream ByteStream::open(const std::filesystem::path& path, Run& run) {
  constexpr std::string_view kGzipMagic = "\x1F\x8B";
  std::error_code error;
  const os::Kind kind = os::kind_of(path, error);
  if (kind == os::Kind::Folder) fail("this is a folder, not a file");
  ByteStream stream({}, run);
  stream.file_.reset(os::open_to_read(path));
  if (!stream.file_) fail("cannot be opened: {}", std::generic_category().message(errno));
  const std::uint64_t size = kind == os::Kind::File ? std::filesystem::file_size(path, error) : 0;
  if (!error && size > 0) stream.file_size_ = size;
  if (stream.peek(kGzipMagic.size()) == kGzipMagic) {
    stream.held_.clear();
    stream.packed_.assign(kGzipMagic.begin(), kGzipMagic.end());
    stream.gzip_.reset(new z_stream{.next_in = reinterpret_cast<Bytef*>(stream.packed_.data()),
                                    .avail_in = kGzipMagic.size()});
    if (inflateInit2(stream.gzip_.get(), kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  }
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
  if (!file_size_ || gzip_) return std::nullopt;
  return held + *file_size_ - std::min(*file_size_, stored_bytes_);
}

std::size_t ByteStream::read_stored(char* into, std::size_t count) {
  const std::size_t got = std::fread(into, 1, count, file_.get());
  if (std::ferror(file_.get()) != 0) {
    if (errno == EINTR) throw Cancelled();
    fail("cannot be read: {}", std::generic_category().message(errno));
  }
  stored_bytes_ += got;
  return got;
}

/// A gzip file may be several members in a row, as bgzip writes it, and padded with zeros.
std::size_t ByteStream::read_packed(char* into, std::size_t count) {
  constexpr std::size_t kBlockBytes = 4096;
  gzip_->next_out = reinterpret_cast<Bytef*>(into);
  gzip_->avail_out = static_cast<uInt>(count);
  while (gzip_->avail_out > 0) {
    if (gzip_->avail_in == 0) {
      packed_.resize(kBlockBytes);
      gzip_->next_in = reinterpret_cast<Bytef*>(packed_.data());
      gzip_->avail_in = static_cast<uInt>(read_stored(packed_.data(), packed_.size()));
    }
    if (member_has_ended_ && gzip_->avail_in == 0) break;
    if (member_has_ended_ && *gzip_->next_in == 0) {
      ++gzip_->next_in;
      if (--gzip_->avail_in == 0) run_->poll();
      continue;
    }
    if (member_has_ended_) inflateReset(gzip_.get());
    const int status = inflate(gzip_.get(), Z_NO_FLUSH);
    member_has_ended_ = status == Z_STREAM_END;
    if (status == Z_BUF_ERROR) fail("the gzip data ends early; the file is cut short");
    if (status != Z_OK && !member_has_ended_) fail("the gzip data is damaged");
  }
  return count - gzip_->avail_out;
}

std::size_t ByteStream::read_file(char* into, std::size_t count) {
  if (!file_ || count == 0) return 0;
  const std::size_t got = gzip_ ? read_packed(into, count) : read_stored(into, count);
  unpacked_bytes_ += got;
  require_unpacked_size(unpacked_bytes_, stored_bytes_);
  const double done =
      file_size_ ? static_cast<double>(stored_bytes_) / static_cast<double>(*file_size_) : 0.0;
  run_->report(std::min(done, 1.0));
  return got;
}

}  // namespace truemap::io
