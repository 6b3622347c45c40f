// Patches by kernel k-means: Lloyd's algorithm on distances alone.

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/random.hpp"
#include "patches/choice.hpp"
#include "space/row_scan.hpp"

namespace truemap::patches {
namespace {

double mean_square(const float* row, Index point, const Group& group) {
  double sum = 0;
  std::size_t known = 0;
  for (const Index member : group) {
    if (member != point && row[member] == kUnknown) continue;
    if (member != point) sum += static_cast<double>(row[member]) * row[member];
    ++known;
  }
  return known > 0 ? sum / static_cast<double>(known) : kUnknown;
}

/// Each point's squared distance to each cluster's mean, from distances alone: its mean square to
/// the members, less half of theirs to one another.
Matrix squares_to_means(const Distances& distances, const std::vector<Group>& clusters, Run& run) {
  Matrix squares(distances.size(), clusters.size());
  const std::vector<Index> points = index_range(0, distances.size());
  const Chunks chunks{points.size(), RowScan::kRowsAtOnce};
  RowScan scan(distances, run);
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    scan.fill(chunks.of(points, chunk), worker);
    for (const Index point : chunks.of(points, chunk)) {
      const float* row = scan.row(point - chunks.begin(chunk), worker);
      std::ranges::transform(clusters, squares.row(point).begin(),
                             [&](const Group& group) { return mean_square(row, point, group); });
    }
  });
  for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
    double spread = 0;
    for (const Index member : clusters[cluster]) spread += squares(member, cluster);
    spread /= 2 * static_cast<double>(clusters[cluster].size());
    for (const Index point : points) squares(point, cluster) -= spread;
  }
  return squares;
}

std::vector<Group> nearest_clusters(const Matrix& squares) {
  std::vector<Group> clusters(squares.cols);
  for (Index point = 0; point < squares.rows; ++point) {
    const auto row = squares.row(point);
    clusters[std::ranges::min_element(row) - row.begin()].push_back(point);
  }
  std::erase_if(clusters, std::mem_fn(&Group::empty));
  return clusters;
}

}  // namespace

Choice cluster_patches(const Distances& distances, const PatchShape& shape, Run& run) {
  const std::size_t size = distances.size();
  std::vector<Group> clusters;
  for (const Index center : Random(run.seed()).permutation(size)) {
    if (static_cast<double>(clusters.size()) * shape.core() >= static_cast<double>(size)) break;
    clusters.push_back({center});
  }
  Matrix squares = squares_to_means(distances, clusters, run);
  for (int round = 0; round < kRounds; ++round) {
    clusters = nearest_clusters(squares);
    squares = squares_to_means(distances, clusters, run);
  }
  for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
    run.poll();
    for (const Index member : clusters[cluster]) squares(member, cluster) = kUnknown;
    std::vector<Neighbor> others;
    for (Index point = 0; point < size; ++point) {
      const Neighbor other{squares(point, cluster), point};
      if (other.known()) others.push_back(other);
    }
    const auto taken = std::span(others).first(std::min(others.size(), shape.borrowed()));
    std::ranges::partial_sort(others, others.begin() + std::ssize(taken));
    for (const Neighbor& other : taken) clusters[cluster].push_back(other.row);
  }
  return {clusters};
}

}  // namespace truemap::patches
