#pragma once

#include <span>

namespace truemap {

/// A neighbour that stands for `ranks` neighbours of about its distance, itself included.
struct RankSample {
  float distance;
  float ranks = 1;
};

/// Gives each of a point's `samples`, nearest first, the weight of the ranks that it stands for.
/// Those at one distance share theirs, and all ranks up to `others` weigh 1.
void weigh_by_rank(std::span<const RankSample> samples, std::size_t others,
                   std::span<float> weights);

}  // namespace truemap
