#include "io/limits.hpp"

#include "io/words.hpp"

namespace truemap::io {

void require_shape(std::uint64_t rows, std::uint64_t cols, std::size_t most_columns) {
  if (rows > kMostRows) fail("{} rows are past the limit of {}", rows, kMostRows);
  if (cols > most_columns) fail("{} columns are past the limit of {}", cols, most_columns);
}

}  // namespace truemap::io
