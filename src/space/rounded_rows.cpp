// Scalar quantisation, with the unbiased scale of RaBitQ.

#include "space/rounded_rows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/statistics.hpp"
#include "space/float_sums.hpp"

namespace truemap {
namespace {

float largest_size(std::span<const float> values) {
  // Whole numbers, as the compiler finds no maximum of floats in vectors.
  std::int32_t most = 0;
  for (const float value : values) {
    most = std::max(most, std::bit_cast<std::int32_t>(std::abs(value)));
  }
  return std::bit_cast<float>(most);
}

}  // namespace

RoundedRows::RoundedRows(std::size_t rows, std::size_t columns)
    : columns_(columns),
      stride_(round_up(columns, kernels::kByteVector)),
      storage_(rows * stride_ / sizeof(float)),
      scales_(rows),
      rests_(rows) {}

void RoundedRows::set(std::size_t row, std::span<const float> values, float whole_square) {
  // Rounding puts a distance off by about 1/400 of the rows' length, so it is kept where it is over
  // a tenth of that length.
  constexpr float kDoubted = 0.005F;
  // What a projection leaves of two rows is taken to be at right angles. That is doubted where it
  // would be over four fifths of their squared distance.
  constexpr float kDoubtedOfRest = 1.25F;
  // Adding this leaves a float no bits for a fraction.
  constexpr float kRounder = 0x1.8p23F;
  constexpr float kLeastSquare = 1e-30F;
  auto* bytes = reinterpret_cast<std::int8_t*>(storage_.data()) + row * stride_;
  std::fill_n(bytes, stride_, 0);
  const float* from = values.data();
  const std::size_t count = columns_;
  const float square = float_dot(values, values);
  kernels::ByteScale& scale = scales_[row];
  const float rest = rests_[row] = std::max(whole_square - square, 0.0F);
  scale = {.square = square + rest,
           .doubt = kDoubted * square + kDoubtedOfRest * rest + kLeastSquare};
  if (square < kLeastSquare) return;

  // Rounding adds about a twelfth to each square.
  const float room =
      std::max(0.97F * kernels::kLargestByteSquare - static_cast<float>(count) / 12, 10'000.0F);
  float gain = std::min(std::sqrt(room / square), kernels::kLargestByte / largest_size(values));
  const auto rounded = [&](std::size_t c) { return from[c] * gain + kRounder - kRounder; };
  while (sum_of_floats(count, [&](std::size_t c) { return rounded(c) * rounded(c); }) >
         kernels::kLargestByteSquare) {
    gain *= 0.97F;
  }
  const float along = sum_of_floats(count, [&](std::size_t c) { return rounded(c) * from[c]; });
  std::int32_t sum = 0;
  for (std::size_t c = 0; c < count; ++c) {
    const auto whole = static_cast<std::int32_t>(rounded(c));
    bytes[c] = static_cast<std::int8_t>(whole);
    sum += whole;
  }
  scale.sum = sum;
  // With this step the error is at right angles to the row, and so hardly moves its near ones.
  scale.step = along > 0 ? square / along : 0;
}

void RoundedRows::doubt_unusual_rests() {
  constexpr double kTimesTheMedian = 8;
  // Their pairs are dear, so they must stay few.
  constexpr double kMostUnusual = 0.01;
  // A distance that is still left to the sketch is then under a tenth too long.
  constexpr float kAddedDoubt = 5;
  const std::vector<double> rests(rests_.begin(), rests_.end());
  const double usual =
      std::max(kTimesTheMedian * quantile(rests, 0.5), quantile(rests, 1 - kMostUnusual));
  for (std::size_t row = 0; row < rests.size(); ++row) {
    if (rests[row] > usual) scales_[row].doubt += kAddedDoubt * rests_[row];
  }
}

kernels::ByteRows RoundedRows::view(bool root) const {
  return {reinterpret_cast<const std::uint8_t*>(storage_.data()), scales_.data(),
          (columns_ + 3) / 4, stride_, root};
}

}  // namespace truemap
