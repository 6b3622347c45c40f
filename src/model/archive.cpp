#include "model/archive.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/machine.hpp"
#include "io/words.hpp"

namespace truemap {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie");

using Texts = std::vector<std::string>;
using Word = std::uint32_t;
using Length = std::uint64_t;

constexpr Word kVersion = 1;
constexpr std::size_t kHeaderBytes = kModelMagic.size() + sizeof(Word) + sizeof(Length);

Word checksum_of(std::string_view bytes) {
  return static_cast<Word>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

template <class Number>
void append_number(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void append_text(std::string& bytes, std::string_view text) {
  append_number<Length>(bytes, text.size());
  bytes += text;
}

std::string_view payload_of(const Texts& texts, std::string& storage) {
  for (const std::string& text : texts) append_text(storage, text);
  return storage;
}

template <class Number>
std::string_view payload_of(const std::vector<Number>& numbers, std::string& /*storage*/) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : left_(bytes) {}

  bool at_end() const { return left_.empty(); }

  template <class Number>
  Number number() {
    Number value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }
  std::string_view text() { return take(number<Length>()); }

 private:
  std::string_view take(Length count) {
    if (count > left_.size()) io::fail("the model is damaged: a section runs past its end");
    const std::string_view taken = left_.substr(0, count);
    left_.remove_prefix(count);
    return taken;
  }

  std::string_view left_;
};

template <class Number>
std::vector<Number> numbers_in(std::string_view payload, std::string_view name) {
  if (payload.size() % sizeof(Number) != 0) refuse_section(name);
  std::vector<Number> numbers(payload.size() / sizeof(Number));
  payload.copy(reinterpret_cast<char*>(numbers.data()), payload.size());
  return numbers;
}

Archive::Section section_in(std::string_view payload, Word type, std::string_view name) {
  if (type == 1) return numbers_in<std::int32_t>(payload, name);
  if (type == 2) return numbers_in<std::int64_t>(payload, name);
  if (type == 3) return numbers_in<float>(payload, name);
  if (type == 4) return numbers_in<double>(payload, name);
  if (type != 0) refuse_section(name);
  Texts texts;
  for (Cursor cursor(payload); !cursor.at_end();) texts.emplace_back(cursor.text());
  return texts;
}

/// The sections of a file that is whole.
std::string_view checked_body(std::string_view bytes) {
  if (bytes.empty() || !bytes.starts_with(kModelMagic.substr(0, bytes.size()))) {
    io::fail("this is not a truemap model; `truemap map --save` writes one");
  }
  if (bytes.size() < kHeaderBytes + sizeof(Word)) io::fail("the model is cut short");
  Cursor header(bytes.substr(kModelMagic.size()));
  if (const Word version = header.number<Word>(); version > kVersion) {
    io::fail("the model is of version {}, and this truemap reads up to version {}; use a newer one",
             version, kVersion);
  }
  const auto size = header.number<Length>();
  if (bytes.size() < size) {
    io::fail("the model is cut short: it has {} of its {} bytes", bytes.size(), size);
  }
  const std::string_view summed = bytes.substr(0, bytes.size() - sizeof(Word));
  if (bytes.size() > size ||
      Cursor(bytes.substr(summed.size())).number<Word>() != checksum_of(summed)) {
    io::fail("the model was altered or damaged: its checksum does not match");
  }
  return summed.substr(kHeaderBytes);
}

}  // namespace

void refuse_section(std::string_view name) {
  io::fail("the model is damaged: its section {} is missing or unusable", io::shown(name));
}

Archive Archive::from_bytes(std::string_view bytes) {
  Archive archive;
  Cursor cursor(checked_body(bytes));
  require_memory(2 * static_cast<double>(bytes.size()), "opening this model");
  while (!cursor.at_end()) {
    const std::string name(cursor.text());
    const Word type = cursor.number<Word>();
    archive.put(name, section_in(cursor.text(), type, name));
  }
  return archive;
}

std::string Archive::to_bytes() const {
  const auto for_each_payload = [&](auto visit) {
    for (const auto& [name, section] : sections_) {
      std::string storage;
      visit(name, static_cast<Word>(section.index()),
            std::visit([&](const auto& values) { return payload_of(values, storage); }, section));
    }
  };
  Length size = kHeaderBytes + sizeof(Word);
  for_each_payload([&](std::string_view name, Word, std::string_view payload) {
    size += 2 * sizeof(Length) + name.size() + sizeof(Word) + payload.size();
  });
  std::string bytes(kModelMagic);
  bytes.reserve(size);
  append_number(bytes, kVersion);
  append_number(bytes, size);
  for_each_payload([&](std::string_view name, Word type, std::string_view payload) {
    append_text(bytes, name);
    append_number(bytes, type);
    append_text(bytes, payload);
  });
  append_number(bytes, checksum_of(bytes));
  return bytes;
}

std::size_t Archive::count(std::string_view name) const {
  if (one<std::int32_t>(name) < 1) refuse_section(name);
  return static_cast<std::size_t>(one<std::int32_t>(name));
}

double Archive::positive(std::string_view name) const {
  if (finite(name, 1)[0] <= 0) refuse_section(name);
  return one<double>(name);
}

const std::vector<double>& Archive::finite(std::string_view name, std::size_t count) const {
  const std::vector<double>& values = get<double>(name, count);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    refuse_section(name);
  }
  return values;
}

}  // namespace truemap
