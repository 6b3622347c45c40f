#include "io/npy.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/machine.hpp"
#include "io/limits.hpp"
#include "io/number_store.hpp"
#include "io/reshape.hpp"
#include "io/words.hpp"
#include "os/os.hpp"

namespace truemap::io {
namespace {

struct Header {
  std::string type;  ///< Such as "f8".
  bool is_swapped = false;
  bool is_fortran = false;
  std::vector<std::uint64_t> shape;
};

[[noreturn]] void refuse_header() { fail("its .npy header is damaged"); }

std::string read_header_bytes(ByteStream& bytes, std::size_t count) {
  std::string text(count, '\0');
  if (bytes.read(text.data(), count) != count) refuse_header();
  return text;
}

/// What follows `'key':` in the header, which is a Python dictionary.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) refuse_header();
  const std::size_t start = header.find_first_not_of(' ', colon + 1);
  if (start == std::string_view::npos) refuse_header();
  return header.substr(start);
}

std::vector<std::uint64_t> parse_shape(std::string_view text) {
  constexpr std::size_t kMostDimensions = 64;
  const std::size_t close = text.find(')');
  if (!text.starts_with('(') || close == std::string_view::npos) refuse_header();
  std::vector<std::uint64_t> shape;
  for (std::size_t at = 1; (at = text.find_first_not_of(", L", at)) < close;) {
    const auto result = std::from_chars(&text[at], &text[close], shape.emplace_back());
    if (result.ec != std::errc() || shape.size() > kMostDimensions) refuse_header();
    at = static_cast<std::size_t>(result.ptr - text.data());
  }
  if (shape.empty()) fail("it holds a single number, not an array");
  return shape;
}

Header read_header(ByteStream& bytes) {
  constexpr char kNewestVersion = 3;
  const char version = read_header_bytes(bytes, kNpyMagic.size() + 2)[kNpyMagic.size()];
  if (version < 1 || version > kNewestVersion) refuse_header();
  const std::string length_bytes = read_header_bytes(bytes, version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t i = length_bytes.size(); i-- > 0;) {
    length = length << 8U | static_cast<unsigned char>(length_bytes[i]);
  }
  if (length > kMostFieldBytes) refuse_header();
  const std::string text = read_header_bytes(bytes, length);

  const std::string_view type = value_of(text, "descr");
  if (type.starts_with('[')) fail("it holds a structured array; save a plain array of numbers");
  const std::size_t close = type.find(type[0], 1);
  if (close == std::string_view::npos || close < 3) refuse_header();
  Header header{.type = std::string(type.substr(2, close - 2))};
  if (std::ranges::any_of(header.type, [](char c) { return c < ' ' || c > '~'; })) refuse_header();
  header.is_swapped = type[1] == (std::endian::native == std::endian::little ? '>' : '<');
  const std::string_view order = value_of(text, "fortran_order");
  header.is_fortran = order.starts_with("True");
  if (!header.is_fortran && !order.starts_with("False")) refuse_header();
  header.shape = parse_shape(value_of(text, "shape"));
  return header;
}

struct Half {
  std::uint16_t bits;

  explicit operator float() const {
    const int exponent = (bits >> 10) & 0x1F;
    const auto fraction = static_cast<float>(bits & 0x3FF);
    float size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    if (exponent == 0x1F) size = fraction == 0 ? INFINITY : NAN;
    return (bits & 0x8000) == 0 ? size : -size;
  }
};

template <class Stored, class Result>
Numbers read_values(ByteStream& bytes, bool is_swapped, std::size_t rows, std::size_t cols) {
  constexpr std::size_t kBlock = std::size_t{1} << 15;
  Result matrix;
  using Value = typename decltype(matrix.values)::value_type;
  const std::size_t count = rows * cols;
  const auto refuse_short = [&] {
    fail("the file ends before the {} numbers that its header claims", count);
  };
  const auto bytes_left = bytes.bytes_left();
  if (bytes_left && *bytes_left / sizeof(Stored) < count) refuse_short();
  require_memory(static_cast<double>(count) * sizeof(Value), "its array");
  matrix.rows = rows;
  matrix.cols = cols;
  matrix.values.reserve(count);
  std::vector<char> block;
  while (matrix.values.size() < count) {
    block.resize(std::min(kBlock, count - matrix.values.size()) * sizeof(Stored));
    if (bytes.read(block.data(), block.size()) != block.size()) refuse_short();
    for (char* at = block.data(); at != block.data() + block.size(); at += sizeof(Stored)) {
      if (is_swapped) std::reverse(at, at + sizeof(Stored));
      Stored value{};
      std::memcpy(&value, at, sizeof(Stored));
      matrix.values.push_back(static_cast<Value>(value));
    }
  }
  return matrix;
}

bool is_text_type(std::string_view type) { return type[0] == 'U' || type[0] == 'S'; }

/// Each has the same width, in UTF-32 or in bytes, and is padded with zeros.
std::vector<std::string> read_texts(ByteStream& bytes, const Header& header, std::size_t count) {
  const std::size_t unit = header.type[0] == 'U' ? sizeof(char32_t) : 1;
  std::size_t width = 0;
  const char* const end = header.type.data() + header.type.size();
  if (std::from_chars(header.type.data() + 1, end, width).ptr != end || width == 0) refuse_header();
  if (width > kMostFieldBytes) fail("its texts are past the limit of {} MB", kMostFieldBytes >> 20);
  const bool is_little = (std::endian::native == std::endian::little) != header.is_swapped;
  const std::string wide = is_little ? "utf-32le" : "utf-32be";
  const auto decoder = os::Decoder::of(unit == 1 ? "utf-8" : wide);
  if (!decoder) fail("this system cannot decode its texts");
  TextBudget budget;
  std::vector<std::string> texts;
  std::string cell;
  while (texts.size() < count) {
    cell.resize(width * unit);
    if (bytes.read(cell.data(), cell.size()) != cell.size()) {
      fail("the file ends before the {} texts that its header claims", count);
    }
    cell.resize((cell.find_last_not_of('\0') + unit) / unit * unit);
    std::string text;
    if (!decoder->decode(cell, true, text) || text.find('\0') != std::string::npos) {
      fail("value {} is not Unicode text; decode it before it is saved", texts.size() + 1);
    }
    budget.spend(text.size());
    texts.emplace_back(text);  // A copy has no spare room.
  }
  return texts;
}

Table read_labels(ByteStream& bytes, const Header& header, std::size_t rows, std::size_t cols) {
  std::vector<std::string> texts = read_texts(bytes, header, rows * cols);
  Table table{.numbers = Matrix(rows, 0), .has_roles = true};
  for (std::size_t col = 0; col < cols; ++col) {
    LabelColumn& label = table.annotations.labels.emplace_back();
    label.name = cols == 1 ? "label" : fmt::format("column_{}", col + 1);
    table.annotations.categories.push_back(label.name);
    for (std::size_t row = 0; row < rows; ++row) {
      label.values.push_back(
          std::move(texts[header.is_fortran ? col * rows + row : row * cols + col]));
    }
  }
  return table;
}

auto reader_for(const std::string& type) {
  if (type == "f2") return read_values<Half, FloatMatrix>;
  if (type == "f4") return read_values<float, FloatMatrix>;
  if (type == "f8") return read_values<double, Matrix>;
  // As in NumPy, this is the long double of the machine that reads it.
  if (type == fmt::format("f{}", sizeof(long double))) return read_values<long double, Matrix>;
  if (type == "i1") return read_values<std::int8_t, Matrix>;
  if (type == "i2") return read_values<std::int16_t, Matrix>;
  if (type == "i4") return read_values<std::int32_t, Matrix>;
  if (type == "i8") return read_values<std::int64_t, Matrix>;
  if (type == "u1" || type == "b1") return read_values<std::uint8_t, Matrix>;
  if (type == "u2") return read_values<std::uint16_t, Matrix>;
  if (type == "u4") return read_values<std::uint32_t, Matrix>;
  if (type == "u8") return read_values<std::uint64_t, Matrix>;
  if (type[0] == 'O') {
    fail(
        "it holds pickled Python objects, which are not read; save array.astype(str) for labels, "
        "or array.astype(float)");
  }
  if (is_text_type(type)) fail("it holds text, not numbers; labels go in --metadata");
  fail("it holds {} of type {}, and only real numbers are read from .npy",
       type[0] == 'c' ? "complex numbers" : "values", shown(type));
}

/// For each column in C order, its place in Fortran order.
std::vector<std::size_t> fortran_places(std::span<const std::uint64_t> lengths) {
  std::vector<std::size_t> places{0};
  for (const std::uint64_t length : lengths) {
    std::vector<std::size_t> finer;
    for (const std::size_t place : places) {
      for (std::size_t i = 0; i < length; ++i) finer.push_back(place + i * places.size());
    }
    places = std::move(finer);
  }
  return places;
}

}  // namespace

Table read_npy(ByteStream& bytes, Purpose purpose) {
  const Header header = read_header(bytes);
  const std::span<const std::uint64_t> lengths = std::span(header.shape).subspan(1);
  const std::uint64_t rows = header.shape[0];
  std::uint64_t cols = 1;
  // One dimension may be a condensed matrix, which has many more entries than rows.
  if (!lengths.empty() || rows > kMostPairs) require_shape(rows, cols);
  for (const std::uint64_t length : lengths) {
    require_shape(rows, length);
    cols *= length;
    require_shape(rows, cols);
  }
  if (rows == 0 || cols == 0) fail("its array is empty");

  Table table;
  if (purpose == Purpose::Metadata && is_text_type(header.type)) {
    require_shape(rows, cols);
    table = read_labels(bytes, header, rows, cols);
  } else if (header.is_fortran) {
    table.numbers = reader_for(header.type)(bytes, header.is_swapped, cols, rows);
    transpose(table.numbers);
    if (lengths.size() > 1) keep_columns(table.numbers, fortran_places(lengths));
  } else {
    table.numbers = reader_for(header.type)(bytes, header.is_swapped, rows, cols);
  }
  // Reading to the end also has a packed file's checksum checked.
  if (!bytes.peek(1).empty()) table.notes.emplace_back("What follows the first array is not read.");
  if (lengths.size() > 1) {
    table.notes.push_back(fmt::format("The array has {} dimensions, and is flattened to {}.",
                                      header.shape.size(), counted(cols, "column")));
  }
  return table;
}

}  // namespace truemap::io
