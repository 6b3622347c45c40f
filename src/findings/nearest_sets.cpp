#include "findings/nearest_sets.hpp"

#include <algorithm>
#include <tuple>

#include "base/buffer.hpp"
#include "findings/gap_axis.hpp"

namespace truemap {

std::vector<NearSets> find_nearest_sets(const Distances& distances, const RowSets& sets,
                                        std::size_t count, Run& run) {
  constexpr std::size_t kLookedAt = 2048;
  constexpr std::size_t kMostOfEach = 256;
  const auto filled = static_cast<std::size_t>(
      std::ranges::count_if(sets, [](const auto& rows) { return !rows.empty(); }));
  if (filled < 2) return {};
  std::vector<Index> sample;
  std::vector<std::size_t> starts{0};
  for (const auto& rows : sets) {
    const auto drawn =
        drawn_by_lot(rows, std::clamp<std::size_t>(kLookedAt / filled, 2, kMostOfEach));
    sample.insert(sample.end(), drawn.begin(), drawn.end());
    starts.push_back(sample.size());
  }
  const auto columns = distances.columns(sample);
  const std::size_t stride = round_up(sample.size(), kernels::kStrip);
  std::vector<std::vector<NearSets>> found(sets.size());
  run.parallel_for(sets.size(), [&](std::size_t chunk, std::size_t) {
    const auto set = static_cast<Index>(chunk);
    const auto own = std::span(sample).subspan(starts[set], starts[set + 1] - starts[set]);
    if (own.empty()) return;
    FloatBuffer tile(own.size() * stride);
    columns->tile(own, 0, stride, tile.data(), stride);
    for (std::size_t at = stride; at < own.size() * stride; at += stride) {
      for (std::size_t i = 0; i < stride; ++i) tile[i] = std::min(tile[i], tile[at + i]);
    }
    std::vector<NearSets> all;
    for (Index other = 0; other < sets.size(); ++other) {
      if (other == set || sets[other].empty()) continue;
      all.push_back(
          {*std::min_element(tile.data() + starts[other], tile.data() + starts[other + 1]),
           std::min(set, other), std::max(set, other)});
    }
    found[set].resize(std::min(count, all.size()));
    std::ranges::partial_sort_copy(all, found[set]);
  });
  std::vector<NearSets> pairs;
  for (const auto& some : found) pairs.insert(pairs.end(), some.begin(), some.end());
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  return pairs;
}

}  // namespace truemap
