#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "io/byte_stream.hpp"
#include "os/os.hpp"

namespace truemap::io {

/// A window of UTF-8 that moves over a file's text, without its byte-order mark.
class TextStream {
 public:
  /// `option` is the one that names this file's encoding, for messages.
  TextStream(ByteStream& bytes, std::string encoding, std::string_view option = "--encoding");

  /// Valid until `extend`.
  std::string_view window() const { return std::string_view(text_).substr(start_); }
  /// Whether the window reaches the end of the file.
  bool is_complete() const { return is_complete_; }
  void consume(std::size_t bytes) { start_ += bytes; }
  /// Reads on. `line` is that at which the window starts, for messages.
  void extend(std::size_t line);

 private:
  ByteStream* bytes_;
  std::string encoding_;
  std::string option_;
  std::unique_ptr<os::Decoder> decoder_;
  std::string undecoded_;
  std::string text_;
  std::size_t start_ = 0;
  bool is_complete_ = false;
};

}  // namespace truemap::io
