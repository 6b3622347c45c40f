#pragma once

#include <cstddef>
#include <vector>

#include "model/fitted_rows.hpp"

namespace truemap {

/// Judges how remote a new row is by how remote the fitted rows are from each other.
class Familiarity {
 public:
  /// From up to `most` distinct fitted rows.
  Familiarity(const Archive& archive, const FittedRows& rows, Metric metric, std::size_t most,
              Run& run);

  /// `gap` is the distance to the nearest fitted row, in the rows' unit. `residual` is the distance
  /// off the axes of the fit's PCA, or 0.
  double of(double gap, double residual) const;

  /// Whether chance hardly explains that `count` of `rows` are unfamiliar.
  bool are_too_many(std::size_t count, std::size_t rows) const;
  /// Whether chance hardly explains that one of `rows` has this familiarity.
  bool is_extreme(double familiarity, std::size_t rows) const;

 private:
  double nonconformity(double gap, double residual) const;

  double wide_gap_ = 1;
  double wide_residual_ = 0;    ///< 0 where the model has no residuals.
  std::vector<double> fitted_;  ///< Their nonconformities, in rising order.
};

}  // namespace truemap
