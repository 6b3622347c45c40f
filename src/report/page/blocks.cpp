#include "report/page/blocks.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <new>
#include <vector>

namespace truemap::page {
namespace {

// Higher levels took several times as long on these arrays, for a few per cent.
constexpr int kCompressionLevel = 3;

// All lowest bytes, then all second bytes and so on: like bytes side by side compress far better.
template <class Bits, class T>
std::string byte_planes(std::span<const T> values) {
  std::string planes(values.size_bytes(), '\0');
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto bits = std::bit_cast<Bits>(values[i]);
    for (std::size_t byte = 0; byte < sizeof bits; ++byte) {
      planes[byte * values.size() + i] = static_cast<char>(bits >> (8 * byte));
    }
  }
  return planes;
}

std::vector<Bytef> deflated(std::string_view bytes) {
  const auto length = static_cast<uLong>(bytes.size());
  uLongf size = compressBound(length);
  std::vector<Bytef> packed(size);
  const auto* source = reinterpret_cast<const Bytef*>(bytes.data());
  if (compress2(packed.data(), &size, source, length, kCompressionLevel) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

// Without padding, which browsers do not need.
void append_base64(std::string& text, std::span<const Bytef> bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  unsigned pending = 0;
  int bits = 0;
  for (const Bytef byte : bytes) {
    pending = pending << 8 | byte;
    for (bits += 8; bits >= 6; bits -= 6) text += kDigits[pending >> (bits - 6) & 63];
  }
  if (bits > 0) text += kDigits[pending << (6 - bits) & 63];
}

bool fits_float(double value) {
  return std::isnan(value) || (std::abs(value) <= std::numeric_limits<float>::max() &&
                               static_cast<float>(value) == value);
}

}  // namespace

std::string Blocks::add_text(std::string_view text) { return append("text", text); }

std::string Blocks::add(std::span<const std::uint32_t> values) {
  return append("u32", byte_planes<std::uint32_t>(values));
}

std::string Blocks::add(std::span<const float> values) {
  return append("f32", byte_planes<std::uint32_t>(values));
}

std::string Blocks::add(std::span<const double> values) {
  if (std::ranges::all_of(values, fits_float)) {
    return add(std::vector<float>(values.begin(), values.end()));
  }
  return append("f64", byte_planes<std::uint64_t>(values));
}

void Blocks::cut_to(std::size_t size) {
  html_.resize(size);
  std::erase_if(stored_, [&](const Stored& block) { return block.begin >= size; });
}

std::string Blocks::append(std::string_view type, std::string_view bytes) {
  std::string content = fmt::format(R"(data-type="{}">)", type);
  append_base64(content, deflated(bytes));
  for (const auto& [id, begin, size] : stored_) {
    if (std::string_view(html_).substr(begin, size) == content) return id;
  }
  std::string id = fmt::format("{}-{}", prefix_, count_++);
  html_ += fmt::format(R"(<script type="text/plain" id="{}" )", id);
  stored_.push_back({id, html_.size(), content.size()});
  html_ += content + "</script>\n";
  return id;
}

}  // namespace truemap::page
