#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "model/float_map.hpp"
#include "model/lookout.hpp"

namespace truemap {

/// The fitted points, laid out for the map distances from a new point to all of them.
class MapColumns {
 public:
  explicit MapColumns(const Matrix& map);

  std::size_t size() const { return size_; }
  /// Squares rank as the distances do.
  void squares_from(std::span<const double> position, float* out) const;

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

  /// `in_data` looks along `distances`.
  FitScores score(RowRanker& in_data, std::span<const float> distances,
                  std::span<const double> position);

 private:
  const MapColumns& map_;
  std::size_t k_;
  FloatBuffer squares_;
  Lookout lookout_;
};

}  // namespace truemap
