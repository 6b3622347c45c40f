#pragma once

#include <memory>
#include <vector>

#include "base/buffer.hpp"
#include "space/distances.hpp"
#include "space/metric.hpp"

/// The kinds of distance source. Each keeps reading `view`, which must outlive it.
namespace truemap {

std::unique_ptr<Distances> dense_distances(const DataView& view, RowMetric metric, Run& run);

/// `view` stores no zeros.
std::unique_ptr<Distances> sparse_distances(const SparseView& view, RowMetric metric, Run& run);

/// Later rows, measured against chosen references. Each gets the same bits in any batch.
class QuerySet {
 public:
  virtual ~QuerySet() = default;

  /// As `Columns::tile`, where `references` were laid out by the `ReferenceSet`'s `distances()`.
  virtual void tile(const Columns& references, std::span<const Index> rows, std::size_t begin,
                    std::size_t count, float* out, std::size_t stride) const = 0;
  virtual void list(Index row, std::span<const Index> references, float* out) const = 0;
};

/// Some points, laid out once for the distances from any rows that come later.
class ReferenceSet {
 public:
  virtual ~ReferenceSet() = default;

  virtual const Distances& distances() const = 0;
  /// All references, as columns for their own rows.
  virtual const Columns& columns() const = 0;
  /// All references, as columns for the rows of `queries`, each of which gets the same bits in any
  /// batch. These are in the references' form, and `metric` was fitted with the references'
  /// statistics.
  virtual std::unique_ptr<Columns> columns_for(const DataView& queries, RowMetric metric,
                                               Run& run) const = 0;
  /// The same rows, or null where some of the references cost about as much as all.
  virtual std::unique_ptr<QuerySet> queries_for(const DataView& /*queries*/,
                                                const RowMetric& /*metric*/, Run& /*run*/) const {
    return nullptr;
  }
};

std::unique_ptr<ReferenceSet> dense_references(const DataView& view, RowMetric metric, Run& run);
std::unique_ptr<ReferenceSet> sparse_references(const SparseView& view, RowMetric metric, Run& run);

/// `view` is dense and symmetric, with a diagonal of zeros and NaN for a missing pair.
std::unique_ptr<Distances> matrix_distances(const DataView& view, Run& run);

/// Owns `matrix`, which has the distances among `size` points, in `unit` already. Each row of the
/// source is the point that `point_of` gives for it.
std::unique_ptr<Distances> stored_distances(FloatBuffer matrix, std::size_t size,
                                            std::vector<Index> point_of, double unit);

}  // namespace truemap
