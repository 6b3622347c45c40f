#pragma once

#include "latent/node_grid.hpp"

namespace truemap {

/// Generative topographic mapping: an even mixture of round Gaussians, one at each node's
/// prototype, where the prototypes are a smooth function of the grid.
class Gtm {
 public:
  /// `rows` are like those of `Observations`.
  Gtm(const Matrix& rows, const NodeGrid& grid);

  /// One step of expectation and maximisation. Returns a row's mean log-likelihood before it.
  double step(Run& run);

  struct Posterior {
    Matrix means;
    double log_likelihood = 0;  ///< The mean over the rows.
  };
  Posterior locate(const Matrix& rows, Run& run) const;

  const Matrix& prototypes() const { return prototypes_; }
  double variance() const { return variance_; }

 private:
  double to_shares(Matrix& scores, const Matrix& rows, std::size_t first) const;
  void maximize(const Matrix& sums);

  Matrix rows_;
  /// The same with a column of ones, `widened`.
  Matrix counted_rows_;
  Matrix positions_;
  Matrix basis_;
  Matrix prototypes_;
  double variance_ = 0;
};

}  // namespace truemap
