#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "kernels/distances.hpp"
#include "space/column_statistics.hpp"
#include "truemap/data.hpp"

namespace truemap {

/// Whether moving all points alike leaves their distances as they are.
inline bool ignores_shifts(Metric metric) {
  return metric == Metric::Euclidean || metric == Metric::Manhattan;
}

/// A metric, fitted to some rows. Every metric is a sum over features of one term of two adjusted
/// values, then finished; cosine, for one, is half the squared distance of rows of length 1.
class RowMetric {
 public:
  /// Throws `InputError` for a row on which the metric is undefined.
  RowMetric(const DataView& view, Metric metric, const ColumnStatistics& columns,
            std::span<const std::string> row_names, Run& run);

  Metric metric() const { return metric_; }
  const kernels::Formula& formula() const { return formula_; }
  double unit() const { return unit_; }
  /// The sum of the row's adjusted values, where the formula needs it.
  double total(std::size_t row) const { return totals_.empty() ? 0 : totals_[row]; }

  /// What the metric does to each value of one row.
  struct Adjustment {
    double shift = 0;
    double gain = 1;
    bool binary = false;

    double operator()(double value) const {
      if (binary) return value != 0 ? 1 : 0;
      return (value - shift) * gain;
    }
  };
  Adjustment adjustment(std::size_t row) const {
    return per_row_.empty() ? shared_ : per_row_[row];
  }

  double term(double a, double b) const {
    if (formula_.term == kernels::Term::Square) return (a - b) * (a - b);
    if (formula_.term == kernels::Term::Absolute) return std::abs(a - b);
    return a != b ? 1 : 0;
  }
  /// `totals` is the sum of both rows' `total`.
  double finish(double sum, double totals) const;
  /// Whether two rows that have no feature in common are at distance 1. Summing would give 1 only
  /// up to rounding, which would then break their many ties.
  bool is_one_when_disjoint() const {
    return metric_ == Metric::Cosine || metric_ == Metric::BrayCurtis;
  }

 private:
  void fit_directions(const DataView& view, std::span<const std::string> row_names, Run& run);
  void fit_totals(const DataView& view, std::span<const std::string> row_names, Run& run);

  Metric metric_;
  kernels::Formula formula_;
  double unit_ = 1;
  Adjustment shared_;
  std::vector<Adjustment> per_row_;
  std::vector<double> totals_;
};

}  // namespace truemap
