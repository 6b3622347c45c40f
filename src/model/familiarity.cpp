// A conformal p-value, whose nonconformity score is the distance to the nearest other row.

#include "model/familiarity.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/squared.hpp"
#include "base/statistics.hpp"
#include "space/metric.hpp"
#include "space/twins.hpp"
#include "truemap/model.hpp"

namespace truemap {
namespace {

constexpr double kWide = 0.95;

/// The chance of `count` or more in `trials`, where the rate follows Beta(`a`, `b`).
double beta_binomial_tail(std::size_t count, std::size_t trials, double a, double b) {
  const auto n = static_cast<double>(trials);
  double log_chance = 0;
  for (std::size_t i = 0; i < trials; ++i) {
    log_chance += std::log1p(-a / (a + b + static_cast<double>(i)));
  }
  double tail = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const auto k = static_cast<double>(i);
    tail -= std::exp(log_chance);
    log_chance += std::log((n - k) * (k + a) / ((k + 1) * (n - k - 1 + b)));
  }
  return tail;
}

/// Below this, a residual says nothing, though the fitted rows may have none at all.
double least_residual(const Archive& archive, Metric metric, double wide_gap) {
  // Where distances are angles, a thousandth of the data's range stands for the gap.
  return ignores_shifts(metric) ? wide_gap : 1e-3 * archive.positive("pca.unit");
}

}  // namespace

Familiarity::Familiarity(const Archive& archive, const FittedRows& rows, Metric metric,
                         std::size_t most, Run& run) {
  // Copies count once. Else a table with each row twice would make every new row look remote.
  std::vector<Index> sample = shuffled_first_twins(rows.first_twins(run), Random(0));
  sample.resize(std::min(sample.size(), most));
  const std::vector<double> gaps = rows.gaps(sample, run);
  std::vector<double> known = gaps;
  std::erase(known, kUnknown);
  if (!known.empty()) wide_gap_ = quantile(std::move(known), kWide);

  std::vector<double> residuals(sample.size());
  if (archive.find<double>("pca.residuals") != nullptr && !sample.empty()) {
    const std::vector<double>& all = archive.finite("pca.residuals", archive.count("rows"));
    std::ranges::transform(sample, residuals.begin(), [&](Index row) { return all[row]; });
    wide_residual_ = std::max(quantile(residuals, kWide),
                              least_residual(archive, metric, wide_gap_ * rows.unit()));
  }
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (gaps[i] < kUnknown) fitted_.push_back(nonconformity(gaps[i], residuals[i]));
  }
  if (fitted_.empty()) fitted_.push_back(1);
  std::ranges::sort(fitted_);
}

double Familiarity::nonconformity(double gap, double residual) const {
  return std::max(gap / wide_gap_, wide_residual_ > 0 ? residual / wide_residual_ : 0);
}

double Familiarity::of(double gap, double residual) const {
  // Rounding must not break ties, which in counts and ratings are most of the distances.
  constexpr double kJustBelow = 1 - 1e-4;
  const double own = kJustBelow * nonconformity(gap, residual);
  const auto as_remote = fitted_.end() - std::ranges::lower_bound(fitted_, own);
  const double share = static_cast<double>(as_remote + 1) / static_cast<double>(fitted_.size() + 1);
  // Ranks alone could flag nothing on a map of under 100 rows. The inverse square is the tail of a
  // normal cloud in a plane; in more dimensions it falls faster, so this errs towards familiar.
  return as_remote > 0 ? share : share * squared(fitted_.back() / own);
}

bool Familiarity::are_too_many(std::size_t count, std::size_t rows) const {
  constexpr double kSignificance = 1e-3;
  // The limit is an order statistic of the fitted rows, so the rate beyond it is itself uncertain.
  const auto ranks = static_cast<double>(fitted_.size() + 1);
  const double beyond = std::max(1.0, std::ceil(kUnfamiliarBelow * ranks) - 1);
  return beta_binomial_tail(count, rows, beyond, ranks - beyond) < kSignificance;
}

bool Familiarity::is_extreme(double familiarity, std::size_t rows) const {
  const double at_twice_the_widest = 0.25 / static_cast<double>(fitted_.size() + 1);
  // Bonferroni's correction, for having looked at so many rows.
  return familiarity < std::min(kUnfamiliarBelow / static_cast<double>(rows), at_twice_the_widest);
}

}  // namespace truemap
