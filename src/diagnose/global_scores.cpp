// Trustworthiness, continuity and the stresses from the points' sums. From a sample, they come by
// the difference estimator, with jackknife intervals.

#include "diagnose/global_scores.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "diagnose/point_sums.hpp"
#include "diagnose/rank_scores.hpp"
#include "diagnose/score_table.hpp"

namespace truemap {
namespace {

/// Student's t at 97.5%, to within a twentieth.
double student_quantile(double freedom) {
  return 1.96 + (2.37 + (2.82 + 5.55 / freedom) / freedom) / freedom;
}

/// The jackknife's variance of each score, where each row of `terms` is one sampled point's part.
std::vector<double> jackknife(std::span<const double> totals, const Matrix& terms, std::size_t size,
                              int k) {
  const auto count = static_cast<double>(terms.rows);
  const std::vector<double> sums = column_totals(terms);
  Diagnosis whole{.k = k};
  score_totals(totals, size, whole);
  Diagnosis without = whole;
  std::vector<double> changed(totals.size());
  std::vector<double> variances(kScores.size());
  for (std::size_t row = 0; row < terms.rows; ++row) {
    for (std::size_t c = 0; c < totals.size(); ++c) {
      changed[c] =
          totals[c] + static_cast<double>(size) * (sums[c] / count - terms(row, c)) / (count - 1);
    }
    score_totals(changed, size, without);
    for (std::size_t s = 0; s < variances.size(); ++s) {
      const auto value = kScores[s].value;
      variances[s] += std::pow(without.*value - whole.*value, 2) * (count - 1) / count;
    }
  }
  return variances;
}

}  // namespace

std::vector<double> column_totals(const Matrix& sums) {
  std::vector<double> totals(sums.cols);
  for (std::size_t row = 0; row < sums.rows; ++row) {
    std::ranges::transform(totals, sums.row(row), totals.begin(), std::plus());
  }
  return totals;
}

void score_totals(std::span<const double> totals, std::size_t size, Diagnosis& diagnosis) {
  const auto points = static_cast<double>(size);
  const double worst = points * worst_rank_excess(points, diagnosis.k);
  diagnosis.trustworthiness = 1 - totals[kFalseExcess] / worst;
  diagnosis.continuity = 1 - totals[kTearExcess] / worst;
  diagnosis.neighbors_kept = totals[kKept] / (points * diagnosis.k);
  diagnosis.r_nx = rescale_overlap(diagnosis.neighbors_kept, points, diagnosis.k);
  diagnosis.false_neighbor_stress = totals[kFalsePressure];
  diagnosis.tear_stress = totals[kTearPressure];
  const double bound = totals[kSumD] * totals[kSumEEOverD];
  diagnosis.sammon_stress =
      bound > 0 ? std::max(0.0, 1 - totals[kSumE] * totals[kSumE] / bound) : 1;
}

std::vector<double> correct_by_sample(Matrix& estimates, std::span<const Index> sample,
                                      const Matrix& exact, Diagnosis& diagnosis) {
  const std::size_t size = estimates.rows;
  const auto count = static_cast<double>(sample.size());
  std::vector<double> totals = column_totals(estimates);
  Matrix errors = exact;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    for (std::size_t c = 0; c < exact.cols; ++c) {
      errors(i, c) -= std::exchange(estimates(sample[i], c), exact(i, c));
      totals[c] += errors(i, c) * static_cast<double>(size) / count;
    }
  }
  for (double& total : totals) total = std::max(total, 0.0);
  totals[kKept] = std::min(totals[kKept], static_cast<double>(size) * diagnosis.k);
  score_totals(totals, size, diagnosis);

  // Large errors are rare, and a sample may well hold none. So a share of all points' own spread
  // is always allowed for.
  constexpr double kAllowance = 0.01;
  const std::vector<double> of_errors = jackknife(totals, errors, size, diagnosis.k);
  const std::vector<double> of_points = jackknife(totals, estimates, size, diagnosis.k);
  for (std::size_t s = 0; s < kScores.size(); ++s) {
    const ScoreInfo& score = kScores[s];
    if (score.by != ScoredBy::Points) continue;
    const double variance =
        (of_errors[s] + kAllowance * of_points[s] * static_cast<double>(size) / count) *
        (1 - count / static_cast<double>(size));
    const double margin = student_quantile(count - 1) * std::sqrt(variance);
    const double value = diagnosis.*score.value;
    diagnosis.intervals[std::string(score.name)] = {
        std::min(value, std::max(value - margin, score.least)),
        std::min(value + margin, score.most)};
  }
  diagnosis.estimated = true;
  return totals;
}

}  // namespace truemap
