#include "truemap/data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "data/preparation.hpp"
#include "data/residuals.hpp"
#include "options/option.hpp"
#include "space/dissimilarities.hpp"
#include "space/feature_checks.hpp"
#include "space/metric.hpp"
#include "space/rounding.hpp"
#include "space/space.hpp"
#include "space/used_columns.hpp"
#include "spectral/pca.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr std::size_t kFewestRows = 3;

void require_sound(const DataOptions& options) {
  require_in_range(options);
  const bool takes_signed_features = ignores_shifts(options.metric) ||
                                     options.metric == Metric::Cosine ||
                                     options.metric == Metric::Correlation;
  if ((options.standardize || options.pca) && !takes_signed_features) {
    throw OptionError(fmt::format("{} does not go with {} distances",
                                  spelled(options.pca ? "pca" : "standardize"),
                                  name_of(options.metric)));
  }
}

void require_shape(const DataView& view) {
  constexpr std::size_t kMost = std::numeric_limits<std::int32_t>::max();
  require_well_formed(view);
  const std::size_t rows = row_count(view);
  if (rows < kFewestRows) {
    throw InputError(fmt::format("the data has {} {}, and a map needs at least {} rows", rows,
                                 rows == 1 ? "sample" : "samples", kFewestRows));
  }
  if (column_count(view) == 0) throw InputError("the data has no number columns");
  if (rows > kMost || column_count(view) > kMost) {
    throw InputError(fmt::format("the data may have at most {} rows and as many columns", kMost));
  }
}

void require_spread(const Distances& distances, Metric metric) {
  // Rows that differ only in length are a rounding error apart by cosine.
  constexpr double kRoundingError = 1e-25;
  // Features that all equal the first row equal each other. A matrix gives no such promise.
  const std::size_t origins = metric == Metric::Precomputed ? distances.size() : 1;
  for (Index first = 0; first < origins; ++first) {
    for (Index second = first + 1; second < distances.size(); ++second) {
      const double distance = distances.exact(first, second);
      if (distance > kRoundingError && distance < kUnknown) return;
    }
  }
  throw InputError(fmt::format(
      "all distances between the {} rows are 0, so there is nothing to map", distances.size()));
}

std::string describe_rounding(const ColumnStatistics& columns, std::span<const std::size_t> slots,
                              const DataOptions& options) {
  return fmt::format(
      "The values differ only by rounding error in {}{}, so they were standardised as constant.",
      name_place("column", column_at(columns.used, slots[0]), options.column_names),
      slots.size() > 1 ? fmt::format(" and in {} more", slots.size() - 1) : "");
}

std::shared_ptr<const Space> prepare_features(const DataView& view, const DataOptions& options,
                                              Preparation& done, Run& run) {
  Values values = store_by_content(view, run);
  ColumnStatistics columns = describe_columns(values.view, run);
  done.given = columns;
  const std::vector<std::size_t> rounded = settle_rounding(done.given);
  if (columns.widest_range() == 0 ||
      (!rounded.empty() && std::ranges::max(done.given.deviation) == 0)) {
    throw InputError(fmt::format("all {} rows are equal{}, so there is nothing to map",
                                 row_count(view),
                                 rounded.empty() ? "" : " but for rounding error"));
  }
  std::vector<std::string> notes = advise_on_features(values.view, columns, options, run);

  done.columns = column_count(view);
  done.is_sparse = is_sparse(values.view);
  const std::size_t components = std::min(row_count(view), column_count(view));
  if (options.standardize) {
    if (!rounded.empty()) notes.push_back(describe_rounding(columns, rounded, options));
    values = done.standardized(values.view);
    columns = describe_columns(values.view, run);
  }
  if (options.pca) {
    const auto count = std::min(static_cast<std::size_t>(*options.pca), components);
    run.begin("Reducing by PCA");
    Projection reduced = principal_components(values.view, columns, count, Accuracy::Result, run);
    notes.push_back(fmt::format(
        "The data was reduced to {} principal components, which keep {:.1f}% of its variance.",
        count, 100 * reduced.variance_kept));
    done.reduction = {columns.mean, columns.unit(), std::move(reduced.axes), columns.used};
    done.residuals = held_out_residuals(values.view, *done.reduction, reduced.coordinates, run);
    values = Values::owning(std::move(reduced.coordinates));
    columns = describe_columns(values.view, run);
  }
  require_directions(values.view, options.metric,
                     options.standardize || options.pca ? columns.magnitude() : 0,
                     options.row_names, run);
  return std::make_shared<const Space>(std::move(values), std::move(columns), options,
                                       std::move(notes), run);
}

std::shared_ptr<const Space> prepare_matrix(const DataView& view, const DataOptions& options,
                                            Run& run) {
  std::vector<std::string> notes;
  Values values = clean_dissimilarities(view, options.row_names, notes, run);
  return std::make_shared<const Space>(std::move(values), ColumnStatistics{}, options,
                                       std::move(notes), run);
}

}  // namespace

Data::Data(const DataView& view, const DataOptions& options, const RunOptions& run) {
  require_sound(options);
  require_shape(view);
  Run work(run);
  work.begin("Preparing");
  require_usable_values(view, "the data", options, work);
  Preparation done{options_from<DataOptions>(texts_of(options))};
  done.options.column_names = options.column_names;
  space_ = options.metric == Metric::Precomputed ? prepare_matrix(view, options, work)
                                                 : prepare_features(view, options, done, work);
  preparation_ = std::make_shared<const Preparation>(std::move(done));
  require_spread(space_->distances(), options.metric);
  if (options.geodesic) space_ = std::make_shared<const Space>(space_, *options.geodesic, work);
}

std::size_t Data::size() const { return space_->distances().size(); }

Metric Data::metric() const { return space_->metric(); }

bool Data::is_geodesic() const { return space_->is_geodesic(); }

DataView Data::values() const { return space_->values(); }

double Data::distance(std::size_t first, std::size_t second) const {
  if (std::max(first, second) >= size()) {
    throw InputError(fmt::format("there is no row {} among {}, counting from 0",
                                 std::max(first, second), size()));
  }
  const Distances& distances = space_->distances();
  const double distance = distances.exact(static_cast<Index>(first), static_cast<Index>(second));
  return distance < kUnknown ? distance * distances.unit() : std::nan("");
}

const std::vector<std::string>& Data::notes() const { return space_->notes(); }

}  // namespace truemap
