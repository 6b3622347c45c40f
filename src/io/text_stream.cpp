#include "io/text_stream.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/limits.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 18;
constexpr std::size_t kSmallestRead = 1024;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Systems differ on the byte order of UTF-16 and UTF-32. Here it is the mark's, or little-endian.
std::string with_byte_order(const std::string& encoding, ByteStream& bytes) {
  const std::string name = lower_case(encoding);
  if (name == "utf-16" || name == "utf16") {
    return bytes.peek(2) == "\xFE\xFF" ? "utf-16be" : "utf-16le";
  }
  if (name == "utf-32" || name == "utf32") {
    return bytes.peek(4).ends_with("\xFE\xFF") ? "utf-32be" : "utf-32le";
  }
  return encoding;
}

}  // namespace

TextStream::TextStream(ByteStream& bytes, std::string encoding, std::string_view option)
    : bytes_(&bytes),
      encoding_(std::move(encoding)),
      option_(option),
      decoder_(os::Decoder::of(with_byte_order(encoding_, bytes))) {
  if (!decoder_) {
    throw OptionError(
        fmt::format("{} {} is not known; some that are: utf-8, utf-16, windows-1252, latin1",
                    option, shown(encoding_)));
  }
  extend(1);
  if (window().starts_with(kByteOrderMark)) consume(kByteOrderMark.size());
}

void TextStream::extend(std::size_t line) {
  text_.erase(0, std::exchange(start_, 0));
  const std::size_t kept = text_.size();
  if (kept > kMostLineBytes) fail("line {} is past the limit of {} MB", line, kMostLineBytes >> 20);

  // Long lines are split again after each read, so the reads grow with them.
  const std::size_t wanted =
      std::min<std::uint64_t>(std::max(kBlockBytes, kept / 2),
                              bytes_->bytes_left().value_or(kMostLineBytes) + kSmallestRead);
  const std::size_t carried = undecoded_.size();
  undecoded_.resize(carried + wanted);
  const std::size_t got = bytes_->read(undecoded_.data() + carried, wanted);
  undecoded_.resize(carried + got);
  is_complete_ = got < wanted;

  const bool is_decoded = decoder_->decode(undecoded_, is_complete_, text_);
  const std::size_t zero = text_.find('\0', kept);
  if (is_decoded && zero == std::string::npos) return;
  const auto breaks = std::ranges::count(std::string_view(text_).substr(0, zero), '\n');
  fail(
      "line {0} is not {1} text; name the file's encoding, as in {2} windows-1252 or {2} utf-16, "
      "or save it as CSV if it is no text file",
      line + static_cast<std::size_t>(breaks), printable(encoding_), option_);
}

}  // namespace truemap::io
