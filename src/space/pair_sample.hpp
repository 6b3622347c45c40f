#pragma once

#include <utility>
#include <vector>

#include "base/run.hpp"
#include "space/distances.hpp"

namespace truemap {

struct PairSample {
  std::vector<std::pair<Index, Index>> pairs;
  bool complete = false;
};

/// All pairs of `size` points if there are at most `most`, and else that many drawn at random.
PairSample sample_pairs(std::size_t size, std::size_t most, std::uint64_t seed);

std::vector<double> exact_distances(const Distances& distances, const PairSample& sample, Run& run);

}  // namespace truemap
