#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "space/space.hpp"
#include "truemap/map.hpp"

namespace truemap {

/// What a latent model explains: the rows along their principal axes, or those of classical scaling
/// where the distances are not Euclidean. No model here is changed by turning its data.
class Observations {
 public:
  /// Throws `InputError` where there can be no such rows.
  Observations(const Space& space, const MapOptions& options, Run& run);

  /// Centred, with a mean squared length of 1, and without the axes that have no spread. They are
  /// turned so that their first axes follow `start()`.
  const Matrix& rows() const { return rows_; }
  /// The given starting map, or else the first principal axes.
  const Matrix& start() const { return start_; }
  /// What a length of 1 in `rows()` is in the data's units.
  double unit() const { return unit_; }
  /// The map's dimensions, or fewer if the rows have fewer.
  std::size_t latent_axes() const { return std::min(dimensions_, rows_.cols); }
  /// For each row, the first that duplicates it.
  const std::vector<Index>& first_twins() const { return first_twins_; }

  /// The log-likelihood of a row in the data's units, from that of one of `rows()`.
  double in_data_units(double log_likelihood) const;

  /// The map with these positions: centred, oriented, and with the spread of PCA's map.
  MapResult result(const Matrix& positions, std::string summary) const;

 private:
  std::size_t dimensions_;
  Matrix rows_;
  Matrix start_;
  /// The sum of squares of PCA's map.
  double spread_ = 0;
  double unit_ = 1;
  std::vector<Index> first_twins_;
  /// How the rows were made, where they are not simply the data turned.
  std::string remark_;
};

}  // namespace truemap
