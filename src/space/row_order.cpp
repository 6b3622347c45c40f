// Ranks by radix sort, least significant digit first.

#include "space/row_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace truemap {

const std::vector<Index>& RowOrder::sort(Index point, std::span<const float> row) {
  radix_sort(row);
  const Tolerance tolerance = distances_.tolerance(point);
  const auto is_close_call = [&](std::size_t rank) {
    const double farther = row[order_[rank]];
    return farther - row[order_[rank - 1]] <= 3 * tolerance.at(farther);
  };
  const std::size_t exact_ranks = std::min(order_.size(), kExactRanks);
  for (std::size_t begin = 0, end = 1; begin < exact_ranks; begin = end++) {
    while (end < exact_ranks && is_close_call(end)) ++end;
    if (end - begin > 1) settle(point, std::span(order_).subspan(begin, end - begin));
  }
  return order_;
}

/// The bits of floats that are not negative are in the order of their values.
void RowOrder::radix_sort(std::span<const float> row) {
  constexpr unsigned kDigitBits = 11;
  constexpr std::uint64_t kDigits = 1U << kDigitBits;
  keys_.clear();
  for (Index other = 0; other < row.size(); ++other) {
    if (row[other] == kUnknown) continue;
    keys_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(row[other])} << 33U | other);
  }
  spare_.resize(keys_.size());
  for (unsigned shift = 33; shift < 64; shift += kDigitBits) {
    std::array<Index, kDigits + 1> starts{};
    for (const std::uint64_t key : keys_) ++starts[(key >> shift) % kDigits + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const std::uint64_t key : keys_) spare_[starts[(key >> shift) % kDigits]++] = key;
    keys_.swap(spare_);
  }
  order_.resize(keys_.size());
  std::ranges::transform(keys_, order_.begin(),
                         [](std::uint64_t key) { return static_cast<Index>(key); });
}

void RowOrder::settle(Index point, std::span<Index> close_calls) {
  settled_.clear();
  for (const Index other : close_calls) settled_.push_back({distances_.exact(point, other), other});
  std::ranges::sort(settled_);
  std::ranges::transform(settled_, close_calls.begin(), &Neighbor::row);
}

}  // namespace truemap
