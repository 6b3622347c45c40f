#include "space/feature_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/spelling.hpp"
#include "base/squared.hpp"
#include "space/used_columns.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

std::string describe_unusable(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "infinity" : "-infinity";
  return fmt::format("{}, which is past the limit of {},", value, kLargestValue);
}

std::optional<std::size_t> deciding_column(const ColumnStatistics& columns) {
  constexpr double kDecidingShare = 0.95;
  const auto widest = std::ranges::max_element(columns.deviation);
  double variance = 0;
  std::size_t varying = 0;
  for (const double deviation : columns.deviation) {
    variance += squared(deviation / *widest);
    varying += deviation > 0 ? 1 : 0;
  }
  if (varying < 2 || 1 < kDecidingShare * variance) return std::nullopt;
  return column_at(columns.used, static_cast<std::size_t>(widest - columns.deviation.begin()));
}

/// Many columns of whole numbers that are mostly 0 or have a long tail, unlike pixels or ratings.
bool looks_like_counts(const DataView& view, const ColumnStatistics& columns, Run& run) {
  const auto cols = static_cast<double>(column_count(view));
  const double most = std::ranges::max(columns.most);
  if (cols < 20 || std::ranges::min(columns.least) < 0 || most <= 1) return false;
  bool whole = true;
  double nonzeros = 0;
  for_each_row(view, run, [&](std::size_t row) {
    if (!whole) return;
    for_each_cell(view, row, [&](std::size_t, double value) {
      whole = whole && value == std::floor(value);
      nonzeros += value != 0 ? 1 : 0;
    });
  });
  const double mean = std::accumulate(columns.mean.begin(), columns.mean.end(), 0.0) / cols;
  const double cells = cols * static_cast<double>(row_count(view));
  return whole && (nonzeros < 0.3 * cells || most > 20 * mean);
}

template <class T>
bool looks_like_distances(const MatrixView<T>& view) {
  if (view.rows != view.cols) return false;
  for (std::size_t i = 0; i < view.rows; ++i) {
    if (view(i, i) != 0) return false;
    for (std::size_t j = 0; j < i; ++j) {
      if (std::abs(view(i, j) - view(j, i)) > 0.01 * view(i, j)) return false;
    }
  }
  return true;
}

bool looks_like_distances(const SparseView& /*view*/) { return false; }

}  // namespace

void require_usable_values(const DataView& view, std::string_view subject,
                           const DataOptions& options, Run& run) {
  for_each_row(view, run, [&](std::size_t row) {
    for_each_cell(view, row, [&](std::size_t column, double value) {
      if (std::abs(value) <= kLargestValue) return;
      if (std::isnan(value) && options.metric == Metric::Precomputed) return;
      throw InputError(fmt::format("{} holds {} in {}, {}", subject, describe_unusable(value),
                                   name_place("row", row, options.row_names),
                                   name_place("column", column, options.column_names)));
    });
  });
}

std::vector<std::string> advise_on_features(const DataView& view, const ColumnStatistics& columns,
                                            const DataOptions& options, Run& run) {
  if (std::visit([](const auto& held) { return looks_like_distances(held); }, view)) {
    return {fmt::format(
        "This table is square and symmetric with a diagonal of 0. If it holds distances, pass {}.",
        spelled("--distances", "metric=\"precomputed\"", "as.dist(x)"))};
  }
  std::vector<std::string> notes;
  if (options.metric == Metric::Jaccard || options.metric == Metric::Hamming) return notes;
  if (options.metric == Metric::BrayCurtis) return notes;
  if (const auto column = deciding_column(columns); column && !options.standardize) {
    notes.push_back(fmt::format(
        "The scales of the columns differ so much that {} decides the map almost alone. If their "
        "units differ, pass {}.",
        name_place("column", *column, options.column_names),
        spelled("--standardize", "standardize=True", "standardize = TRUE")));
  }
  if (looks_like_counts(view, columns, run)) {
    notes.emplace_back(
        "These look like raw counts, which are usually normalised (for each row's total, then by "
        "a logarithm) before they are mapped.");
  }
  return notes;
}

}  // namespace truemap
