// Finds duplicate rows, or twins, by hashing their distances to a few points.

#include "space/twins.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/random.hpp"
#include "space/sparse_rows.hpp"

namespace truemap {
namespace {

/// Most sparse rows share nothing with any anchor, but twins also have the same features.
std::uint64_t hash_of_features(const Distances& distances, Index point) {
  const SparseRows* rows = distances.sparse_rows({&point, 1});
  if (rows == nullptr || rows->is_centered()) return 0;
  std::uint64_t hash = 0;
  for (const Index slot : rows->all(point).slots) hash = (hash + slot + 1) * 0x9e3779b97f4a7c15U;
  return hash;
}

}  // namespace

std::vector<Index> find_first_twins(const Distances& distances, Run& run) {
  // Twins are equally far from any point, so only rows with the same few distances need comparing.
  constexpr std::size_t kAnchors = 16;
  constexpr std::size_t kMostCandidates = 64;
  const std::size_t size = distances.size();
  std::vector<Index> anchors;
  anchors.reserve(kAnchors);
  for (std::size_t i = 0; i < kAnchors; ++i)
    anchors.push_back(static_cast<Index>(i * size / kAnchors));

  std::vector<std::pair<std::uint64_t, Index>> signatures(size);
  const Chunks chunks{size, 256};
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
    std::vector<float> to_anchors(kAnchors);
    for (auto row = static_cast<Index>(chunks.begin(chunk)); row < chunks.end(chunk); ++row) {
      distances.list(row, anchors, to_anchors.data());
      std::uint64_t hash = hash_of_features(distances, row);
      for (const float d : to_anchors) hash = Random(hash, std::bit_cast<std::uint32_t>(d)).bits();
      signatures[row] = {hash, row};
    }
  });
  std::ranges::sort(signatures);

  std::vector<Index> first(size);
  std::vector<Index> candidates;
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0 && signatures[i].first != signatures[i - 1].first) candidates.clear();
    if (!candidates.empty()) run.poll();
    const Index row = signatures[i].second;
    const auto twin = std::ranges::find_if(
        candidates, [&](Index candidate) { return distances.exact(row, candidate) == 0; });
    first[row] = twin == candidates.end() ? row : *twin;
    if (first[row] == row && candidates.size() < kMostCandidates) candidates.push_back(row);
  }
  return first;
}

std::vector<Index> shuffled_first_twins(std::span<const Index> first_twins, Random random) {
  std::vector<Index> rows = random.permutation(first_twins.size());
  std::erase_if(rows, [&](Index row) { return first_twins[row] != row; });
  return rows;
}

std::vector<Index> number_distinct(std::span<Index> first_twins) {
  std::vector<Index> rows;
  for (Index row = 0; row < first_twins.size(); ++row) {
    const bool is_first = first_twins[row] == row;
    first_twins[row] = is_first ? static_cast<Index>(rows.size()) : first_twins[first_twins[row]];
    if (is_first) rows.push_back(row);
  }
  return rows;
}

}  // namespace truemap
