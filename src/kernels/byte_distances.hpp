#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/distances.hpp"

namespace truemap::kernels {

/// No value of a row of bytes is larger in size, so that two products fit in 16 bits even when one
/// row is lifted by as much to make it unsigned.
inline constexpr int kLargestByte = 90;
/// No row of bytes has a larger sum of squares, so that a whole dot product fits in 16 bits too.
inline constexpr int kLargestByteSquare = 32'767;
/// A row's length in bytes is a multiple of this.
inline constexpr std::size_t kByteVector = 4 * kWidestVector;

/// What turns a row's bytes back into the row.
struct ByteScale {
  float step = 0;        ///< What a byte of 1 stands for.
  float square = 0;      ///< The row's squared length.
  float doubt = 0;       ///< A pair is close if its squared distance is below the sum of these.
  std::int32_t sum = 0;  ///< Of the bytes.
};

/// Points one after another, each as signed bytes that are padded with zeros to `stride`.
struct ByteRows {
  const std::uint8_t* bytes;
  const ByteScale* scales;
  std::size_t words;  ///< Of four bytes.
  std::size_t stride;
  /// Whether a distance is the root of the sum of squares, or else half of that sum.
  bool root;
};

/// The size in floats of `kWidestVector` points as columns: their steps, squares and doubts, and
/// then their first words, their second words and so on.
constexpr std::size_t byte_strip_size(std::size_t words) { return (3 + words) * kWidestVector; }

/// Fills the strips of `round_up(points.size(), kStrip)` columns. The spare ones are `kUnknown`
/// away.
void lay_out_bytes(const ByteRows& rows, std::span<const Index> points, float* strips);

/// A place in a tile whose distance is too small for bytes to tell.
struct ClosePair {
  Index row;
  Index column;
};

/// `out[r * out_stride + c]` becomes about the distance from point `rows[r]` to column c, for each
/// c below `count`, a multiple of `kStrip`. Adds the close pairs to `close`.
void byte_tile(const ByteRows& points, std::span<const Index> rows, const float* strips,
               std::size_t count, float* out, std::size_t out_stride,
               std::vector<ClosePair>& close);

/// The same for one row and the points `to`, with the same bits.
void byte_list(const ByteRows& points, Index from, std::span<const Index> to, float* out,
               std::vector<ClosePair>& close);

}  // namespace truemap::kernels
