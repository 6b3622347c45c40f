#pragma once

#include <cstddef>
#include <cstdint>

namespace truemap::io {

// docs/input.md states each of these.
constexpr std::size_t kMostRows = 100'000'000;
constexpr std::size_t kMostColumns = 2'000'000;
/// Sparse columns cost nothing, but their numbers must fit in 32 bits.
constexpr std::size_t kMostSparseColumns = 100'000'000;
/// Past `kFreeSparseRows`, a sparse matrix may have this many rows for each of its entries.
constexpr std::size_t kMostRowsPerEntry = 1000;
constexpr std::size_t kFreeSparseRows = 100'000;
/// Of a condensed matrix.
constexpr std::uint64_t kMostPairs = 20'000'000'000;
constexpr std::size_t kMostFieldBytes = std::size_t{1} << 20;
constexpr std::size_t kMostLineBytes = std::size_t{64} << 20;
constexpr std::uint64_t kMostUnpackedBytes = 200'000'000'000;
/// Past `kFreelyUnpackedBytes`, a packed file may unpack to this many times its size. Deflate
/// reaches 1,030 on one repeated byte, and about 900 on an array with one cell in 10,000 filled.
constexpr std::uint64_t kMostPackingRatio = 1000;
constexpr std::uint64_t kFreelyUnpackedBytes = std::uint64_t{16} << 20;

/// Throws `InputError` past the limits on rows and columns.
void require_shape(std::uint64_t rows, std::uint64_t cols, std::size_t most_columns = kMostColumns);

/// Throws `InputError` past the limits on what a packed file may unpack to.
void require_unpacked_size(std::uint64_t unpacked, std::uint64_t packed);

}  // namespace truemap::io
