// Medians by the difference estimator of the distribution function, with Woodruff's intervals.

#include "diagnose/sampled_calibration.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "diagnose/student.hpp"
#include "spectral/axes.hpp"

namespace truemap {
namespace {

/// The positive values in some columns, sorted in runs of rows, which threads can share.
class SortedRuns {
 public:
  SortedRuns(const Matrix& measures, std::size_t first, std::size_t count, Run& run)
      : values_(measures.rows * count) {
    const Chunks chunks{measures.rows, 4096};
    runs_.resize(chunks.count());
    run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
      double* const begin = values_.data() + chunks.begin(chunk) * count;
      double* end = begin;
      for (std::size_t row = chunks.begin(chunk); row < chunks.end(chunk); ++row) {
        end = std::ranges::copy_if(measures.row(row).subspan(first, count), end, [](double value) {
                return value > 0;
              }).out;
      }
      std::sort(begin, end);
      runs_[chunk] = {begin, end};
    });
  }

  double up_to(double limit) const {
    std::ptrdiff_t count = 0;
    for (const auto& values : runs_)
      count += std::ranges::upper_bound(values, limit) - values.begin();
    return static_cast<double>(count);
  }

 private:
  std::vector<double> values_;
  std::vector<std::span<const double>> runs_;
};

/// The values of some columns of the measures, among all points as exact lists would give them.
class CorrectedDistribution {
 public:
  CorrectedDistribution(const Matrix& all, const Matrix& listed, const Matrix& exact,
                        std::size_t first, std::size_t count, Run& run)
      : listed_(listed),
        exact_(exact),
        first_(first),
        count_(count),
        stands_for_(static_cast<double>(all.rows) / static_cast<double>(exact.rows)),
        of_all_(all, first, count, run),
        of_listed_(listed, first, count, run),
        of_exact_(exact, first, count, run),
        total_(count_up_to(HUGE_VAL)) {}

  bool is_empty() const { return total_ <= 0; }

  double median() const {
    return std::midpoint(reaching(total_ / 2), reaching(std::nextafter(total_ / 2, HUGE_VAL)));
  }

  Interval interval() const {
    const double middle = median();
    // Where the median is one of many equal values, the count is uncertain on both their sides.
    const double margin = std::max(count_margin(middle), count_margin(std::nextafter(middle, 0)));
    return {std::min(middle, reaching(total_ / 2 - margin)),
            std::max(middle, reaching(total_ / 2 + margin))};
  }

 private:
  double count_up_to(double limit) const {
    return of_all_.up_to(limit) + stands_for_ * (of_exact_.up_to(limit) - of_listed_.up_to(limit));
  }

  /// One of the values, at which the count reaches `wanted`. Positive doubles are ordered as their
  /// bits are.
  double reaching(double wanted) const {
    wanted = std::clamp(wanted, std::min(0.5, total_), total_);
    std::uint64_t below = 0;
    auto reached = std::bit_cast<std::uint64_t>(HUGE_VAL);
    while (reached - below > 1) {
      const std::uint64_t between = std::midpoint(below, reached);
      (count_up_to(std::bit_cast<double>(between)) >= wanted ? reached : below) = between;
    }
    return std::bit_cast<double>(reached);
  }

  /// How far the count up to `limit`, less half the total, may be off.
  double count_margin(double limit) const {
    const auto balance = [&](const Matrix& measures, std::size_t row) {
      double sum = 0;
      for (const double value : measures.row(row).subspan(first_, count_)) {
        if (value > 0) sum += value <= limit ? 0.5 : -0.5;
      }
      return sum;
    };
    double sum = 0;
    // A sample may miss rare errors, so one point with a wholly wrong list is always allowed for.
    double squares = std::pow(static_cast<double>(count_), 2);
    for (std::size_t row = 0; row < exact_.rows; ++row) {
      const double error = balance(exact_, row) - balance(listed_, row);
      sum += error;
      squares += error * error;
    }
    const auto size = static_cast<double>(exact_.rows);
    const double variance = (squares - sum * sum / size) / (size - 1);
    return student_quantile(size - 1) *
           std::sqrt(size * variance * stands_for_ * (stands_for_ - 1));
  }

  const Matrix& listed_;
  const Matrix& exact_;
  std::size_t first_;
  std::size_t count_;
  double stands_for_;
  SortedRuns of_all_;
  SortedRuns of_listed_;
  SortedRuns of_exact_;
  double total_;
};

}  // namespace

std::vector<parts::Calibration> SampledCalibration::plausible() const {
  std::vector<parts::Calibration> all{best};
  for (const double radius : {sigma.low, sigma.high}) {
    for (const double factor : {scale.low, scale.high}) {
      const bool is_new = std::ranges::none_of(all, [&](const parts::Calibration& other) {
        return other.sigma == radius && other.scale == factor;
      });
      if (is_new) all.push_back({best.k, radius, factor});
    }
  }
  return all;
}

SampledCalibration calibrate_by_sample(const Spaces& spaces, const CheckOptions& options,
                                       const Matrix& measures, std::span<const Index> sample,
                                       const Matrix& exact, Run& run) {
  SampledCalibration found(calibrate(spaces, options, measures, run));
  if (options.sigma && options.scale) return found;
  const auto k = static_cast<std::size_t>(found.best.k);
  const Matrix listed = chosen_rows(measures, sample);
  const auto correct = [&](std::size_t first, std::size_t count, double unit, double& value,
                           Interval& interval) {
    const CorrectedDistribution values(measures, listed, exact, first, count, run);
    if (values.is_empty()) return;
    const auto [low, high] = values.interval();
    value = values.median() * unit;
    interval = {low * unit, high * unit};
  };
  if (!options.sigma) correct(0, 1, spaces.data.unit(), found.best.sigma, found.sigma);
  if (!options.scale) {
    correct(1, k, spaces.data.unit() / spaces.map.unit(), found.best.scale, found.scale);
  }
  return found;
}

}  // namespace truemap
