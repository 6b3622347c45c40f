#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "model/float_map.hpp"
#include "model/query_ranker.hpp"

namespace truemap {

/// The fitted points, laid out for the map distances from a new point to all of them.
class MapColumns {
 public:
  explicit MapColumns(const Matrix& map);

  std::size_t size() const { return size_; }
  /// Squares rank as the distances do. A pair that is missing in the data has no rank in the map
  /// either.
  void squares_from(std::span<const double> position, const float* distances, float* out) const;

 private:
  std::size_t size_;
  FloatMap floats_;
  std::vector<float> coordinates_;
};

struct FitScores {
  double trustworthiness;
  double continuity;
};

/// One worker's means to score a point as `check` would, were it alone added to the map.
class FitScorer {
 public:
  FitScorer(const MapColumns& map, std::size_t k);

  /// `distances` is padded as the scans need it.
  FitScores score(std::span<const float> distances, std::span<const double> position);

 private:
  const MapColumns& map_;
  std::size_t k_;
  FloatBuffer squares_;
  QueryRanker in_data_;
  QueryRanker in_map_;
};

}  // namespace truemap
