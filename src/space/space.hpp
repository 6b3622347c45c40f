#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "space/column_statistics.hpp"
#include "space/distances.hpp"
#include "space/far_points.hpp"
#include "space/neighbor_cache.hpp"
#include "space/rank_tables.hpp"
#include "truemap/data.hpp"

namespace truemap {

/// What stands behind `Data`: the values, their distances, and the neighbours found so far.
class Space {
 public:
  /// `columns` describes `values`, unless they are a matrix of distances.
  Space(Values values, ColumnStatistics columns, const DataOptions& options,
        std::vector<std::string> notes, Run& run);
  /// With the lengths of the shortest paths through each point's nearest `neighbors` in `straight`.
  Space(std::shared_ptr<const Space> straight, int neighbors, Run& run);

  /// With `rank_distances`. It has no values, and a point's neighbours are those that it has in
  /// `base`. The arguments must outlive it.
  Space(const Space& base, const RankTables& tables, std::size_t dimensions);

  const DataView& values() const { return values_.view; }
  /// `values()` that may outlive this space.
  const Values& held_values() const { return values_; }
  const ColumnStatistics& columns() const { return columns_; }
  Metric metric() const { return metric_; }
  bool is_geodesic() const { return straight_ != nullptr; }
  /// Whether the distances are those between the rows of `values()`, in straight lines.
  bool is_euclidean() const { return metric_ == Metric::Euclidean && !is_geodesic(); }
  /// The same rows under the metric alone, which is this space unless it is geodesic.
  const Space& straight() const { return straight_ ? *straight_ : *this; }
  const Distances& distances() const { return *distances_; }
  const FarPoints& far_points() const { return far_points_; }
  const std::vector<std::string>& notes() const { return notes_; }

  /// At least `k` exact neighbours for every point.
  std::shared_ptr<const NeighborLists> nearest(std::size_t k, Run& run) const {
    return found_.nearest(*distances_, k, run);
  }
  /// The same, but approximate ones where there are many points.
  std::shared_ptr<const NeighborLists> searched(std::size_t k, Run& run) const {
    return found_.searched(*distances_, k, run);
  }
  /// The first `k` of those, for a caller who changes them.
  NeighborLists copy_of_searched(std::size_t k, Run& run) const {
    return found_.copy_of_searched(*distances_, k, run);
  }
  bool has_searched(std::size_t k) const { return found_.has_searched(k); }
  /// For methods: those of the user's graph if there is one, and else the searched ones.
  std::shared_ptr<const NeighborLists> nearby(std::size_t k, Run& run) const;
  /// For `DistinctPoints`, where some rows are duplicates.
  NeighborCache& found_among_distinct() const { return found_among_distinct_; }
  bool has_given_neighbors() const { return (unranked_ ? unranked_ : this)->given_ != nullptr; }

 private:
  std::shared_ptr<const Space> straight_;
  const Space* unranked_ = nullptr;
  Values values_;
  ColumnStatistics columns_;
  Metric metric_;
  std::unique_ptr<Distances> distances_;
  FarPoints far_points_;
  std::vector<std::string> notes_;
  std::shared_ptr<const NeighborLists> given_;
  mutable NeighborCache found_;
  mutable NeighborCache found_among_distinct_;
};

/// The distances within `map`, which must outlive them. Throws `InputError`, calling it `subject`,
/// unless it has a finite row for each of `rows`.
std::unique_ptr<Distances> map_distances(const Matrix& map, std::size_t rows, Run& run,
                                         std::string_view subject = "the map");

/// Throws `InputError` if a pair is missing.
void require_every_distance(std::string_view method, const Distances& distances);

}  // namespace truemap
