// Trustworthiness, continuity and the stresses from the points' sums. From a sample, they come by
// the difference estimator, with jackknife intervals.

#include "diagnose/global_scores.hpp"

#include <algorithm>
#include <cmath>

#include "base/squared.hpp"
#include "diagnose/point_sums.hpp"
#include "diagnose/rank_scores.hpp"
#include "diagnose/score_table.hpp"
#include "diagnose/student.hpp"

namespace truemap {
namespace {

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
      variances[s] += squared(without.*value - whole.*value) * (count - 1) / count;
    }
  }
  return variances;
}

/// What the estimates come to, given the exact sums of a sample.
struct Correction {
  Correction(const Matrix& estimates, std::span<const Index> sample, const Matrix& exact, int k)
      : totals(column_totals(estimates)), errors(exact) {
    const auto size = static_cast<double>(estimates.rows);
    for (std::size_t i = 0; i < sample.size(); ++i) {
      for (std::size_t c = 0; c < exact.cols; ++c) {
        errors(i, c) -= estimates(sample[i], c);
        totals[c] += errors(i, c) * size / static_cast<double>(sample.size());
      }
    }
    for (double& total : totals) total = std::max(total, 0.0);
    totals[kKept] = std::min(totals[kKept], size * k);
  }

  std::vector<double> totals;
  Matrix errors;
};

/// `of_points` is the jackknife's variance over all points' own sums.
void widen_intervals(const Correction& correction, std::span<const double> of_points,
                     std::size_t size, Diagnosis& diagnosis) {
  // Large errors are rare, and a sample may well hold none. So a share of all points' own spread
  // is always allowed for.
  constexpr double kAllowance = 0.01;
  const auto count = static_cast<double>(correction.errors.rows);
  Diagnosis scored{.k = diagnosis.k};
  score_totals(correction.totals, size, scored);
  const std::vector<double> of_errors =
      jackknife(correction.totals, correction.errors, size, diagnosis.k);
  for (std::size_t s = 0; s < kScores.size(); ++s) {
    const ScoreInfo& score = kScores[s];
    if (score.by != ScoredBy::Points) continue;
    const double variance =
        (of_errors[s] + kAllowance * of_points[s] * static_cast<double>(size) / count) *
        (1 - count / static_cast<double>(size));
    const double margin = student_quantile(count - 1) * std::sqrt(variance);
    const double value = scored.*score.value;
    Interval& ends =
        diagnosis.intervals.try_emplace(std::string(score.name), Interval{value, value})
            .first->second;
    ends.low = std::min({ends.low, value, std::max(value - margin, score.least)});
    ends.high = std::max(ends.high, std::min(value + margin, score.most));
  }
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
                                      std::span<const Matrix> exact, Diagnosis& diagnosis) {
  std::vector<Correction> corrections;
  for (const Matrix& sums : exact) corrections.emplace_back(estimates, sample, sums, diagnosis.k);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    std::ranges::copy(exact[0].row(i), estimates.row(sample[i]).begin());
  }
  const std::vector<double>& totals = corrections[0].totals;
  const std::vector<double> of_points = jackknife(totals, estimates, estimates.rows, diagnosis.k);
  for (const Correction& correction : corrections) {
    widen_intervals(correction, of_points, estimates.rows, diagnosis);
  }
  diagnosis.estimated = true;
  return totals;
}

}  // namespace truemap
