// The neighbour of rank r weighs about (r + 2)^−1.5, so that every scale has a share.

#include "multiscale/rank_weights.hpp"

#include <cmath>

namespace truemap {
namespace {

/// The integral of the weights beyond this rank.
float weight_beyond(float rank) { return 1 / std::sqrt(rank + 2.4F); }

}  // namespace

void weigh_by_rank(std::span<const RankSample> samples, std::size_t others,
                   std::span<float> weights) {
  const float total = weight_beyond(0) - weight_beyond(static_cast<float>(others));
  float passed = 0;
  for (std::size_t first = 0, end = 0; first < samples.size(); first = end) {
    float tied = 0;
    for (; end < samples.size() && samples[end].distance == samples[first].distance; ++end) {
      tied += samples[end].ranks;
    }
    const float each = (weight_beyond(passed) - weight_beyond(passed + tied)) / (tied * total);
    for (std::size_t i = first; i < end; ++i) weights[i] = each * samples[i].ranks;
    passed += tied;
  }
}

}  // namespace truemap
