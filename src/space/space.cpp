#include "space/space.hpp"

#include <fmt/core.h>

#include <utility>

#include "space/feature_checks.hpp"
#include "space/geodesics.hpp"
#include "space/given_neighbors.hpp"
#include "space/rank_distances.hpp"
#include "space/sources.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

std::unique_ptr<Distances> make_source(const DataView& view, const ColumnStatistics& columns,
                                       const DataOptions& options, Run& run) {
  if (options.metric == Metric::Precomputed) return matrix_distances(view, run);
  RowMetric metric(view, options.metric, columns, options.row_names, run);
  if (const auto* sparse = std::get_if<SparseView>(&view)) {
    return sparse_distances(*sparse, std::move(metric), run);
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

std::shared_ptr<const NeighborLists> Space::nearby(std::size_t k, Run& run) const {
  if (unranked_ != nullptr) {
    return std::make_shared<const NeighborLists>(
        measured_anew(*unranked_->nearby(k, run), k, *distances_, run));
  }
  if (!given_) return searched(k, run);
  return given_->k >= k ? given_ : std::make_shared<const NeighborLists>(padded(*given_, k));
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

void require_every_distance(std::string_view method, const Distances& distances) {
  if (!distances.has_missing()) return;
  throw InputError(
      fmt::format("{} needs every distance; nonmetric-mds and the stress methods do not", method));
}

}  // namespace truemap
