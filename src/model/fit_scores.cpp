#include "model/fit_scores.hpp"

#include <algorithm>
#include <cmath>

#include "diagnose/rank_scores.hpp"
#include "kernels/pull.hpp"
#include "space/values.hpp"

namespace truemap {
namespace {

double unit_of_map(const Matrix& map) {
  const auto [least, most] = std::ranges::minmax(map.values);
  return unit_above(most / 2 - least / 2);
}

/// How far beyond rank k the nearest in one space lie in the other, summed.
double rank_excess(RowRanker& near_in, RowRanker& ranked_in, std::size_t k) {
  std::vector<Index> rows;
  for (const Neighbor& neighbor : near_in.nearest(k)) rows.push_back(neighbor.row);
  std::size_t excess = 0;
  for (const std::size_t rank : ranked_in.ranks(rows)) excess += std::max(rank, k) - k;
  return static_cast<double>(excess);
}

}  // namespace

MapColumns::MapColumns(const Matrix& map)
    : size_(map.rows),
      floats_(map, unit_of_map(map)),
      coordinates_(floats_.by_axis(map, index_range(0, size_))) {}

void MapColumns::squares_from(std::span<const double> position, const float* distances,
                              float* out) const {
  kernels::squares_to(
      {position.size(), round_up(size_, kWidestVector), coordinates_.data(), distances},
      floats_.narrow(position).data(), out);
}

FitScorer::FitScorer(const MapColumns& map, std::size_t k)
    : map_(map),
      k_(k),
      squares_(map.size() + kWidestVector, kUnknown),
      in_data_(map.size()),
      in_map_(map.size()) {}

FitScores FitScorer::score(std::span<const float> distances, std::span<const double> position) {
  map_.squares_from(position, distances.data(), squares_.data());
  RowRanker& in_data = in_data_.from(distances.data());
  RowRanker& in_map = in_map_.from(squares_.data());
  const double worst =
      worst_rank_excess(static_cast<double>(map_.size() + 1), static_cast<double>(k_));
  return {1 - rank_excess(in_map, in_data, k_) / worst,
          1 - rank_excess(in_data, in_map, k_) / worst};
}

}  // namespace truemap
