#include "space/space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "space/feature_checks.hpp"
#include "space/geodesics.hpp"
#include "space/given_neighbors.hpp"
#include "space/rank_distances.hpp"
#include "space/sources.hpp"
#include "truemap/error.hpp"
#include "truemap/map.hpp"

namespace truemap {
namespace {

std::unique_ptr<Distances> make_source(const DataView& view, const ColumnStatistics& columns,
                                       const DataOptions& options, Run& run) {
  if (options.metric == Metric::Precomputed) return matrix_distances(view, run);
  RowMetric metric(view, options.metric, columns, options.row_names, run);
  if (const auto* sparse = std::get_if<SparseView>(&view)) {
    return sparse_distances(*sparse, std::move(metric));
  }
  return dense_distances(view, std::move(metric), run);
}

}  // namespace

Space::Space(Values values, ColumnStatistics columns, const DataOptions& options,
             std::vector<std::string> notes, Run& run)
    : values_(std::move(values)),
      columns_(std::move(columns)),
      metric_(options.metric),
      distances_(make_source(values_.view, columns_, options, run)),
      far_points_(find_far_points(*distances_, options.row_names, run)),
      notes_(std::move(notes)) {
  if (options.neighbor_graph) {
    given_ = std::make_shared<const NeighborLists>(
        measure_given_neighbors(*distances_, *options.neighbor_graph, run));
  }
  if (far_points_.rows.empty()) return;
  notes_.push_back(fmt::format("Check for a wrong value: {}.", far_points_.description));
}

Space::Space(std::shared_ptr<const Space> straight, int neighbors, Run& run)
    : straight_(std::move(straight)),
      values_(straight_->values_),
      columns_(straight_->columns_),
      metric_(straight_->metric_),
      far_points_(straight_->far_points_),
      notes_(straight_->notes_) {
  distances_ = geodesic_distances(*straight_, neighbors, notes_, run);
}

Space::Space(const Space& base, const RankTables& tables, std::size_t dimensions)
    : unranked_(&base),
      metric_(Metric::Precomputed),
      distances_(rank_distances(base.distances(), tables, dimensions)) {}

std::shared_ptr<const NeighborLists> Space::nearest(std::size_t k, Run& run) const {
  if (const std::scoped_lock lock(mutex_); nearest_ && nearest_->k >= k) return nearest_;
  // Searched outside the lock, so that a caller who waits for another can still be cancelled.
  auto found = std::make_shared<const NeighborLists>(find_all_nearest(*distances_, k, run));
  const std::scoped_lock lock(mutex_);
  if (!nearest_ || nearest_->k < k) nearest_ = found;
  return found;
}

std::shared_ptr<const NeighborLists> Space::nearby(std::size_t k, Run& run) const {
  if (unranked_ != nullptr) {
    return std::make_shared<const NeighborLists>(
        measured_anew(*unranked_->nearby(k, run), k, *distances_, run));
  }
  if (!given_) return searched(k, run);
  return given_->k >= k ? given_ : std::make_shared<const NeighborLists>(padded(*given_, k));
}

std::shared_ptr<const NeighborLists> Space::searched(std::size_t k, Run& run) const {
  if (distances_->size() <= kMostExactRows) return nearest(k, run);
  // A longer search finds other points, so reusing one would make a result depend on earlier calls.
  k = std::max<std::size_t>(k, kDefaultNeighbors);
  if (const std::scoped_lock lock(mutex_); searched_.contains(k)) return searched_[k];
  auto found = std::make_shared<const NeighborLists>(find_approximate_nearest(*distances_, k, run));
  const std::scoped_lock lock(mutex_);
  return searched_[k] = std::move(found);
}

std::unique_ptr<Distances> map_distances(const Matrix& map, std::size_t rows, Run& run,
                                         std::string_view subject) {
  require_well_formed(map.view());
  if (map.rows != rows) {
    throw InputError(fmt::format("{} has {} rows, but the data has {}", subject, map.rows, rows));
  }
  if (map.cols == 0) throw InputError(fmt::format("{} has no columns", subject));
  require_usable_values(map.view(), subject, {}, run);
  return make_source(map.view(), describe_columns(map.view(), run), {}, run);
}

}  // namespace truemap
