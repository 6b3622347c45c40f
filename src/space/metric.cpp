#include "space/metric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "truemap/error.hpp"

namespace truemap {
namespace {

using kernels::Finish;
using kernels::Term;

kernels::Formula formula_of(Metric metric, std::size_t features) {
  switch (metric) {
    case Metric::Manhattan:
      return {Term::Absolute, Finish::Scaled};
    case Metric::Cosine:
    case Metric::Correlation:
      return {Term::Square, Finish::Scaled, 0.5};
    case Metric::Jaccard:
      return {Term::Absolute, Finish::OverUnion};
    case Metric::Hamming:
      return {Term::Unequal, Finish::Scaled, 1 / static_cast<double>(features)};
    case Metric::BrayCurtis:
      return {Term::Absolute, Finish::OverTotals};
    default:
      return {Term::Square, Finish::Root};
  }
}

/// What brings the row to length 1, after centring it if asked. Nothing where its length is 0.
std::optional<RowMetric::Adjustment> unit_length(const DataView& view, std::size_t row,
                                                 bool centered) {
  const auto cols = static_cast<double>(column_count(view));
  double unstored = cols;
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for_each_cell(view, row, [&](std::size_t, double value) {
    unstored -= 1;
    sum += value;
    least = std::min(least, value);
    most = std::max(most, value);
  });
  if (unstored > 0 || !centered) {
    least = std::min(least, 0.0);
    most = std::max(most, 0.0);
  }
  if (least == most) return std::nullopt;

  RowMetric::Adjustment adjust{centered ? sum / cols : 0, 1 / unit_above(most - least)};
  double square = unstored > 0 ? unstored * adjust(0) * adjust(0) : 0;
  for_each_cell(view, row,
                [&](std::size_t, double value) { square += adjust(value) * adjust(value); });
  adjust.gain /= std::sqrt(square);
  return std::isfinite(adjust.gain) ? std::optional(adjust) : std::nullopt;
}

}  // namespace

RowMetric::RowMetric(const DataView& view, Metric metric, const ColumnStatistics& columns,
                     std::span<const std::string> row_names, Run& run)
    : metric_(metric), formula_(formula_of(metric, column_count(view))) {
  if (ignores_shifts(metric)) unit_ = columns.unit();
  shared_.gain = 1 / (metric == Metric::BrayCurtis ? unit_above(columns.magnitude()) : unit_);
  shared_.binary = metric == Metric::Jaccard;
  if (metric == Metric::Cosine || metric == Metric::Correlation) {
    fit_directions(view, row_names, run);
  }
  if (metric == Metric::Jaccard || metric == Metric::BrayCurtis) fit_totals(view, row_names, run);
}

void RowMetric::fit_directions(const DataView& view, std::span<const std::string> row_names,
                               Run& run) {
  const bool centered = metric_ == Metric::Correlation;
  for_each_row(view, run, [&](std::size_t row) {
    const auto adjust = unit_length(view, row, centered);
    if (!adjust) {
      throw InputError(fmt::format("the {} distance is undefined for {}, whose values are all {}",
                                   name_of(metric_), name_place("row", row, row_names),
                                   centered ? "equal" : "0"));
    }
    per_row_.push_back(*adjust);
  });
}

void RowMetric::fit_totals(const DataView& view, std::span<const std::string> row_names, Run& run) {
  const auto refuse = [&](std::size_t row, std::string_view cause) {
    throw InputError(fmt::format("the {} distance is undefined for {}, {}", name_of(metric_),
                                 name_place("row", row, row_names), cause));
  };
  for_each_row(view, run, [&](std::size_t row) {
    double total = 0;
    for_each_cell(view, row, [&](std::size_t, double value) {
      if (shared_(value) < 0) refuse(row, fmt::format("which holds the negative value {}", value));
      total += shared_(value);
    });
    if (total == 0 && metric_ == Metric::BrayCurtis) refuse(row, "whose values are all 0");
    totals_.push_back(total);
  });
}

double RowMetric::finish(double sum, double totals) const {
  if (formula_.finish == Finish::Root) return std::sqrt(sum);
  if (formula_.finish == Finish::Scaled) return sum * formula_.factor;
  if (sum == 0) return 0;
  return formula_.finish == Finish::OverTotals ? sum / totals : 2 * sum / (totals + sum);
}

}  // namespace truemap
