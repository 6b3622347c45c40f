#include "report/page/detail.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace truemap::page {
namespace {

// A row's number takes about 2.5 bytes once packed, and a rank about one.
constexpr double kBytesOfRow = 2.5;
constexpr double kMostWholeListBytes = 30e6;
constexpr double kMostShortListBytes = 15e6;

/// With all but its leading `bits` zero, which is what lets it pack.
float rounded(float value, int bits) {
  int exponent = 0;
  const float fraction = std::frexp(value, &exponent);
  return std::ldexp(std::round(std::ldexp(fraction, bits)), exponent - bits);
}

Index rounded_rank(Index rank, std::size_t k) {
  constexpr int kBits = 5;
  if (rank <= k) return rank;
  return std::max(static_cast<Index>(rounded(static_cast<float>(rank), kBits)),
                  static_cast<Index>(k + 1));
}

}  // namespace

Detail::Detail(std::size_t points, std::size_t k, std::size_t maps) : k_(k), listed_(k) {
  const auto size = static_cast<double>(points);
  const double true_entry = kBytesOfRow + static_cast<double>(maps);
  const double map_entry = (kBytesOfRow + 1) * static_cast<double>(maps);
  is_whole_ = size * static_cast<double>(k) * (true_entry + map_entry) <= kMostWholeListBytes;
  if (is_whole_) return;
  listed_ = std::clamp<std::size_t>(
      static_cast<std::size_t>(kMostShortListBytes / (size * true_entry)), 1, k);
}

nlohmann::json Detail::describe_neighbors(const Diagnosis& found, Blocks& blocks) const {
  const auto describe = [&](const std::vector<RankedPoint>& list, Index RankedPoint::* rank) {
    std::vector<Index> rows;
    std::vector<Index> ranks;
    for (std::size_t at = 0; at < list.size(); ++at) {
      if (at % k_ >= listed_) continue;
      rows.push_back(list[at].row);
      ranks.push_back(is_whole_ ? list[at].*rank : rounded_rank(list[at].*rank, k_));
    }
    return nlohmann::json{{"rows", blocks.add(rows)}, {"ranks", blocks.add(ranks)}};
  };
  std::vector<std::uint32_t> kept(found.true_neighbors.size() / k_);
  for (std::size_t at = 0; at < found.true_neighbors.size(); ++at) {
    const RankedPoint& neighbor = found.true_neighbors[at];
    if (neighbor.row != at / k_ && neighbor.map_rank <= k_) ++kept[at / k_];
  }
  return {{"trueNeighbors", describe(found.true_neighbors, &RankedPoint::map_rank)},
          {"mapNeighbors",
           is_whole_ ? describe(found.map_neighbors, &RankedPoint::data_rank) : nlohmann::json()},
          {"kept", blocks.add(kept)}};
}

std::vector<float> Detail::scores(std::span<const double> values, double unit) const {
  constexpr int kBits = 11;
  std::vector<float> narrow(values.size());
  std::ranges::transform(values, narrow.begin(), [&](double value) {
    const auto score = static_cast<float>(value / unit);
    return is_whole_ ? score : rounded(score, kBits);
  });
  return narrow;
}

std::vector<double> Detail::coordinates(const Matrix& map) const {
  std::vector<double> values = map.values;
  if (is_whole_) return values;
  // Single precision would blur a map that lies far from its origin.
  constexpr double kFarthest = 16;
  for (std::size_t axis = 0; axis < map.cols; ++axis) {
    double low = map(0, axis);
    double high = low;
    for (std::size_t row = 0; row < map.rows; ++row) {
      low = std::min(low, map(row, axis));
      high = std::max(high, map(row, axis));
    }
    if (std::abs(low) > kFarthest * (high - low) || !std::isnormal(static_cast<float>(high - low)))
      return values;
  }
  for (double& value : values) value = static_cast<float>(value);
  return values;
}

}  // namespace truemap::page
