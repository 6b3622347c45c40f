#include "io/text_stream.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <utility>

#include "io/limits.hpp"
#include "io/words.hpp"

namespace truemap::io {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 18;
constexpr std::size_t kSmallestRead = 1024;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

void Decoder::Closer::operator()(void* converter) const {
  iconv_close(static_cast<iconv_t>(converter));
}

Decoder::Decoder(const std::string& encoding, std::string_view option) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw OptionError(
        fmt::format("{} {} is not known; some that are: utf-8, utf-16, windows-1252, latin1",
                    option, shown(encoding)));
  }
  converter_.reset(converter);
}

bool Decoder::decode(std::string& bytes, bool is_complete, std::string& text) {
  constexpr std::size_t kMostGrowth = 4;
  const std::size_t kept = text.size();
  char* from = bytes.data();
  std::size_t from_left = bytes.size();
  std::size_t room = from_left * kMostGrowth;
  text.resize(kept + room);
  char* to = text.data() + kept;
  const std::size_t result =
      iconv(static_cast<iconv_t>(converter_.get()), &from, &from_left, &to, &room);
  const bool is_decoded =
      result != static_cast<std::size_t>(-1) || (errno == EINVAL && !is_complete);
  text.resize(text.size() - room);
  bytes.erase(0, bytes.size() - from_left);
  return is_decoded;
}

TextStream::TextStream(ByteStream& bytes, std::string encoding, std::string_view option)
    : bytes_(&bytes), encoding_(std::move(encoding)), option_(option), decoder_(encoding_, option) {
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

  const bool is_decoded = decoder_.decode(undecoded_, is_complete_, text_);
  const std::size_t zero = text_.find('\0', kept);
  if (is_decoded && zero == std::string::npos) return;
  const auto breaks = std::ranges::count(std::string_view(text_).substr(0, zero), '\n');
  fail(
      "line {0} is not {1} text; name the file's encoding, as in {2} windows-1252 or {2} utf-16, "
      "or save it as CSV if it is no text file",
      line + static_cast<std::size_t>(breaks), printable(encoding_), option_);
}

}  // namespace truemap::io
