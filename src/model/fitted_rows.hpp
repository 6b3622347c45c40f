#pragma once

#include <memory>
#include <span>
#include <string>

#include "model/archive.hpp"
#include "space/ivf_index.hpp"
#include "space/space.hpp"

namespace truemap {

/// What a model knows of its rows: their features, or else the short distances of their matrix.
/// Distances are in `unit()`, as those of a `Distances` are.
class FittedRows {
 public:
  virtual ~FittedRows() = default;

  virtual double unit() const = 0;
  /// Between two fitted rows, or `kUnknown`.
  virtual double between(Index first, Index second) const = 0;
  /// The distance from each of `rows` to the nearest fitted row that differs, or `kUnknown`.
  virtual std::vector<double> gaps(std::span<const Index> rows, Run& run) const = 0;
  /// As `find_first_twins`.
  virtual std::vector<Index> first_twins(Run& run) const = 0;
  /// All fitted rows, as columns for the rows of `prepared`, which must outlive them.
  virtual std::unique_ptr<Columns> columns_for(const DataView& prepared,
                                               std::span<const std::string> row_names,
                                               Run& run) const = 0;

  /// For a search that leaves out most of the fitted rows. Both are null where they allow none.
  virtual std::unique_ptr<QuerySet> queries_for(const DataView& /*prepared*/,
                                                std::span<const std::string> /*row_names*/,
                                                Run& /*run*/) const {
    return nullptr;
  }
  virtual std::unique_ptr<IvfIndex> make_index(Run& /*run*/) const { return nullptr; }
};

/// From each of `rows` to the nearest of `count` columns that is at least `floor` away, or
/// `kUnknown`.
std::vector<double> least_distances(const Columns& columns, std::size_t count,
                                    std::span<const Index> rows, float floor, Run& run);

void store_features(const DataView& features, Archive& archive);
/// In place of features, for a matrix.
void store_short_distances(const Space& space, Archive& archive, Run& run);

/// The stored features, after the fit's preparation.
DataView stored_features(const Archive& archive);

/// `archive` must outlive the result.
std::unique_ptr<FittedRows> open_rows(const Archive& archive, Metric metric, Run& run);

}  // namespace truemap
