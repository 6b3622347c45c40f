#include "mend/cost_weights.hpp"

#include <numeric>

namespace truemap {
namespace {

using Shares = std::array<float, kernels::kRingSizes.size()>;

// Each ring's part. A point's very nearest should not be a false one, but to tie it to its true
// nearest would keep it from moving at all.
constexpr Shares kFalseShares{0.14F, 0.07F, 0.14F, 0.14F, 0.22F, 0.14F, 0.15F};
constexpr Shares kTearShares{0.04F, 0.08F, 0.16F, 0.16F, 0.24F, 0.16F, 0.16F};
constexpr float kWideShare = 0.2F;
// The sum of 1/k² over the k that each ring stands for.
constexpr Shares kMissShares{1.125F, 0.267F, 0.099F, 0.048F, 0.041F, 0.024F, 0.012F};

}  // namespace

CostWeights::CostWeights(float false_neighbors, float tears)
    : false_neighbors_(false_neighbors), wide_(kWideShare * false_neighbors) {
  for (std::size_t ring = 0; ring < kFalseShares.size(); ++ring) {
    by_ring_.per_rank[ring] = false_neighbors * kFalseShares[ring] / kernels::kRingSizes[ring];
  }
  for (std::size_t place = 0; place < RankTables::kListed; ++place) {
    float weight = 0;
    float share = 0;
    for (std::size_t ring = 0; ring < kTearShares.size(); ++ring) {
      if (static_cast<float>(place) >= kernels::kRingSizes[ring]) continue;
      weight += kTearShares[ring] / kernels::kRingSizes[ring];
      share += kTearShares[ring];
    }
    // One kink, at the rings' mean size, stands for those of all.
    tears_[place] = {tears * weight, share / weight};
  }
}

float CostWeights::most_missed() {
  return std::inner_product(kMissShares.begin(), kMissShares.end(), kernels::kRingSizes.begin(),
                            0.0F);
}

CostWeights CostWeights::with_misses(float weight) const {
  CostWeights weights = *this;
  for (std::size_t ring = 0; ring < kMissShares.size(); ++ring) {
    weights.by_ring_.per_miss[ring] = weight * kMissShares[ring];
  }
  return weights;
}

}  // namespace truemap
