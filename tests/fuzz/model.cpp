#include "truemap/model.hpp"

#include <zlib.h>

#include <cmath>
#include <cstdint>

#include "fuzz.hpp"

namespace {

/// With the right length and checksum, which mutations would hardly ever find.
std::string sealed(std::string bytes) {
  constexpr std::size_t kLengthAt = 12;
  const std::uint64_t length = bytes.size();
  std::uint32_t sum = 0;
  if (length < kLengthAt + sizeof length + sizeof sum) return bytes;
  bytes.replace(kLengthAt, sizeof length, reinterpret_cast<const char*>(&length), sizeof length);
  bytes.resize(length - sizeof sum);
  sum = static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
  return bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace truemap;
  io::allow_refusal([&] { Model::from_bytes({data, size}); });
  io::allow_refusal([&] {
    const Model model = Model::from_bytes(sealed({data, size}));
    // A small model may stand for millions of empty columns.
    if (model.info().columns > size) return;
    Matrix rows(2, model.info().columns);
    for (std::size_t at = 0; at < rows.values.size(); ++at) {
      rows.values[at] = static_cast<double>(at % 3);
    }
    for (const double value : place(model, rows.view(), {}, {.threads = 1}).coordinates.values) {
      io::check(std::isfinite(value));
    }
  });
  return 0;
}
