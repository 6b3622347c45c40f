// Distances from the dot products of rows of bytes. The sums are whole numbers, and are left to
// wrap around in 16 bits, as their end result fits.

#include "kernels/byte_distances.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/byte_distances.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace truemap::kernels::HWY_NAMESPACE {

/// Each lane holds four bytes.
constexpr hn::RebindToUnsigned<FloatTag> kWords;
using Words = hn::Vec<decltype(kWords)>;

constexpr std::uint32_t kLift = kLargestByte;

HWY_INLINE Words load_words(const void* from) {
  return hn::LoadU(kWords, static_cast<const std::uint32_t*>(from));
}

HWY_INLINE Words repeat_word(const std::uint8_t* from) {
  std::uint32_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return hn::Set(kWords, word);
}

/// Adds `kLift` to each signed byte, without a carry into the next.
HWY_INLINE Words lifted(Words bytes) {
  return hn::Xor(bytes, hn::Set(kWords, 0x80808080U)) -
         hn::Set(kWords, (128 - kLift) * 0x01010101U);
}

#if HWY_TARGET == HWY_SCALAR
constexpr auto kHalves = kWords;
#else
constexpr hn::Repartition<std::int16_t, FloatTag> kHalves;
#endif
/// Two sums of 16 bits in place of each word.
using Halves = hn::Vec<std::remove_const_t<decltype(kHalves)>>;

/// The products of the unsigned bytes of `first` and the signed ones of `second`, summed in pairs.
HWY_INLINE Halves byte_products(Words first, Words second) {
#if HWY_TARGET == HWY_SCALAR
  int sum = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    sum += static_cast<std::uint8_t>(first.raw >> shift) *
           static_cast<std::int8_t>(second.raw >> shift);
  }
  return hn::Set(kHalves, static_cast<std::uint32_t>(sum));
  // Highway 1.0 has no name for the instruction that does all this.
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return Halves{_mm512_maddubs_epi16(first.raw, second.raw)};
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
  return Halves{_mm256_maddubs_epi16(first.raw, second.raw)};
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_SSE4
  return Halves{_mm_maddubs_epi16(first.raw, second.raw)};
#else
  const Halves a = hn::BitCast(kHalves, first);
  const Halves b = hn::BitCast(kHalves, second);
  const Halves low = hn::Set(kHalves, 0xFF);
  return hn::And(a, low) * hn::ShiftRight<8>(hn::ShiftLeft<8>(b)) +
         hn::And(hn::ShiftRight<8>(a), low) * hn::ShiftRight<8>(b);
#endif
}

/// Each word's two sums as one, in its low 16 bits.
HWY_INLINE Words joined(Halves sums) {
  const Words words = hn::BitCast(kWords, sums);
  return HWY_TARGET == HWY_SCALAR ? words : words + hn::ShiftRight<16>(words);
}

/// `others` has the steps, squares and doubts of a strip. Returns a bit for each close pair.
HWY_INLINE std::uint64_t finish_bytes(bool root, const ByteScale& own, const float* others,
                                      Words sums, float* out) {
  const Words dots = sums - hn::Set(kWords, kLift * static_cast<std::uint32_t>(own.sum));
  const Counts whole = hn::ShiftRight<16>(hn::BitCast(kCounts, hn::ShiftLeft<16>(dots)));
  const Floats square = hn::MulAdd(all(-2 * own.step) * load(others), hn::ConvertTo(kFloats, whole),
                                   all(own.square) + load(others + kWidestVector));
  store(root ? hn::Sqrt(square) : square * all(0.5F), out);
  return bits_of(square < all(own.doubt) + load(others + 2 * kWidestVector));
}

void note_close(std::uint64_t bits, std::size_t row, std::size_t column,
                std::vector<ClosePair>& close) {
  for (; bits != 0; bits &= bits - 1) {
    close.push_back({static_cast<Index>(row), static_cast<Index>(column + std::countr_zero(bits))});
  }
}

constexpr std::size_t kByteRows = 4;
constexpr std::size_t kByteVectors = kLanes == kWidestVector ? 4 : 2;

/// Where the column of a block's `vector` begins, from the block's first column.
HWY_INLINE std::size_t strip_offset(std::size_t vector, std::size_t words) {
  return vector * kLanes / kWidestVector * byte_strip_size(words) + vector * kLanes % kWidestVector;
}

// Not inlined: the caller's constants would take registers that the sums need.
HWY_NOINLINE void dot_block(const std::uint8_t* const* rows, const float* strip, std::size_t words,
                            Halves* out) {
  Halves sums[kByteRows * kByteVectors];
  HWY_UNROLL(16)
  for (Halves& sum : sums) sum = hn::Zero(kHalves);
  for (std::size_t word = 0; word < words; ++word) {
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kByteRows * kByteVectors; ++i) {
      const float* column = strip + strip_offset(i % kByteVectors, words);
      sums[i] = sums[i] + byte_products(load_words(column + (3 + word) * kWidestVector),
                                        repeat_word(rows[i / kByteVectors] + 4 * word));
    }
  }
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < kByteRows * kByteVectors; ++i) out[i] = sums[i];
}

HWY_INLINE void fetch_row(const ByteRows& points, Index row) {
  for (std::size_t at = 0; at < points.stride; at += kByteVector) {
    hwy::Prefetch(points.bytes + row * points.stride + at);
  }
  hwy::Prefetch(points.scales + row);
}

void byte_tile_loop(const ByteRows points, std::span<const Index> rows, const float* strips,
                    std::size_t count, float* out, std::size_t out_stride,
                    std::vector<ClosePair>& close) {
  for (std::size_t c = 0; c < count; c += kByteVectors * kLanes) {
    const float* strip =
        strips + c / kWidestVector * byte_strip_size(points.words) + c % kWidestVector;
    for (std::size_t top = 0; top < rows.size(); top += kByteRows) {
      const std::uint8_t* block[kByteRows];
      for (std::size_t r = 0; r < kByteRows; ++r) {
        block[r] = points.bytes + rows[std::min(top + r, rows.size() - 1)] * points.stride;
        if (c == 0 && top + kByteRows + r < rows.size())
          fetch_row(points, rows[top + kByteRows + r]);
      }
      Halves sums[kByteRows * kByteVectors];
      dot_block(block, strip, points.words, sums);
      for (std::size_t r = 0; r < std::min(kByteRows, rows.size() - top); ++r) {
        const ByteScale own = points.scales[rows[top + r]];
        std::uint64_t bits = 0;
        HWY_UNROLL(4)
        for (std::size_t v = 0; v < kByteVectors; ++v) {
          bits |= finish_bytes(points.root, own, strip + strip_offset(v, points.words),
                               joined(sums[r * kByteVectors + v]),
                               out + (top + r) * out_stride + c + v * kLanes)
                  << (v * kLanes);
        }
        if (bits != 0) note_close(bits, top + r, c, close);
      }
    }
  }
}

HWY_INLINE void describe_column(const ByteScale& scale, float* column) {
  column[0] = scale.step;
  column[kWidestVector] = scale.square;
  column[2 * kWidestVector] = scale.doubt;
}

void byte_list_loop(const ByteRows points, Index from, std::span<const Index> to, float* out,
                    std::vector<ClosePair>& close) {
  constexpr std::size_t kLookAhead = 4;
  const std::uint8_t* origin = points.bytes + from * points.stride;
  for (std::size_t begin = 0; begin < to.size(); begin += kLanes) {
    const std::size_t count = std::min(kLanes, to.size() - begin);
    std::uint32_t sums[kLanes] = {};
    float others[3 * kWidestVector] = {};
    for (std::size_t i = 0; i < count; ++i) {
      fetch_row(points, to[std::min(begin + i + kLookAhead, to.size() - 1)]);
      const std::uint8_t* other = points.bytes + to[begin + i] * points.stride;
      Halves sum = hn::Zero(kHalves);
      HWY_UNROLL(2)
      for (std::size_t at = 0; at < points.stride; at += sizeof(Words)) {
        sum = sum + byte_products(lifted(load_words(other + at)), load_words(origin + at));
      }
      sums[i] = hn::GetLane(hn::SumOfLanes(kWords, joined(sum)));
      describe_column(points.scales[to[begin + i]], others + i);
    }
    float found[kLanes];
    const std::uint64_t bits =
        finish_bytes(points.root, points.scales[from], others, load_words(sums), found);
    std::copy_n(found, count, out + begin);
    note_close(bits & ((std::uint64_t{1} << count) - 1), 0, begin, close);
  }
}

void lay_out_loop(const ByteRows rows, std::span<const Index> points, float* strips) {
  const std::size_t count = (points.size() + kStrip - 1) / kStrip * kStrip;
  for (std::size_t first = 0; first < count; first += kWidestVector) {
    float* strip = strips + first / kWidestVector * byte_strip_size(rows.words);
    float* words = strip + 3 * kWidestVector;
    for (std::size_t i = 0; i < kWidestVector; ++i) {
      const Index point = points[std::min(first + i, points.size() - 1)];
      fetch_row(rows, points[std::min(first + i + 4, points.size() - 1)]);
      describe_column(first + i < points.size() ? rows.scales[point] : ByteScale{0, kUnknown},
                      strip + i);
      const std::uint8_t* row = rows.bytes + point * rows.stride;
      HWY_UNROLL(4)
      for (std::size_t word = 0; word < rows.words; ++word) {
        std::memcpy(words + word * kWidestVector + i, row + 4 * word, 4);
      }
    }
    for (std::size_t at = 0; at < rows.words * kWidestVector; at += kLanes) {
      hn::StoreU(lifted(load_words(words + at)), kWords,
                 reinterpret_cast<std::uint32_t*>(words + at));
    }
  }
}

}  // namespace truemap::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace truemap::kernels {

HWY_EXPORT(lay_out_loop);
HWY_EXPORT(byte_tile_loop);
HWY_EXPORT(byte_list_loop);

void lay_out_bytes(const ByteRows& rows, std::span<const Index> points, float* strips) {
  HWY_DYNAMIC_DISPATCH(lay_out_loop)(rows, points, strips);
}

void byte_tile(const ByteRows& points, std::span<const Index> rows, const float* strips,
               std::size_t count, float* out, std::size_t out_stride,
               std::vector<ClosePair>& close) {
  HWY_DYNAMIC_DISPATCH(byte_tile_loop)(points, rows, strips, count, out, out_stride, close);
}

void byte_list(const ByteRows& points, Index from, std::span<const Index> to, float* out,
               std::vector<ClosePair>& close) {
  HWY_DYNAMIC_DISPATCH(byte_list_loop)(points, from, to, out, close);
}

}  // namespace truemap::kernels
#endif
