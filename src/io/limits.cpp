#include "io/limits.hpp"

#include "io/words.hpp"

namespace truemap::io {

void require_shape(std::uint64_t rows, std::uint64_t cols, std::size_t most_columns) {
  if (rows > kMostRows) fail("{} rows are past the limit of {}", rows, kMostRows);
  if (cols > most_columns) fail("{} columns are past the limit of {}", cols, most_columns);
}

void require_unpacked_size(std::uint64_t unpacked, std::uint64_t packed) {
  if (unpacked > kMostUnpackedBytes) {
    fail("its size is past the limit of {} GB", kMostUnpackedBytes / 1'000'000'000);
  }
  if (unpacked > kFreelyUnpackedBytes && unpacked / kMostPackingRatio > packed) {
    fail("it unpacks to more than the limit of {} times its size; if it is real, save it unpacked",
         kMostPackingRatio);
  }
}

}  // namespace truemap::io
