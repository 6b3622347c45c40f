#include "space/pair_sample.hpp"

#include "base/random.hpp"

namespace truemap {

PairSample sample_pairs(std::size_t size, std::size_t most, std::uint64_t seed) {
  PairSample sample{.complete = size * (size - 1) / 2 <= most};
  if (sample.complete) {
    for (Index first = 0; first < size; ++first) {
      for (Index second = first + 1; second < size; ++second) {
        sample.pairs.emplace_back(first, second);
      }
    }
    return sample;
  }
  // Every point starts as many pairs, which also reads the rows in order.
  Random random(seed, most);
  sample.pairs.reserve(most);
  for (std::size_t i = 0; i < most; ++i) {
    const Index first = random.within_share(i, most, size);
    const Index second = random.below(size - 1);
    sample.pairs.emplace_back(first, second >= first ? second + 1 : second);
  }
  return sample;
}

std::vector<double> exact_distances(const Distances& distances, const PairSample& sample,
                                    Run& run) {
  std::vector<double> values(sample.pairs.size());
  const Chunks chunks{values.size(), 512};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    for (std::size_t i = chunks.begin(chunk); i < chunks.end(chunk); ++i) {
      values[i] = distances.exact(sample.pairs[i].first, sample.pairs[i].second);
    }
  });
  return values;
}

}  // namespace truemap
