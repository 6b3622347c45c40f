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
std::unique_ptr<Distances> sparse_distances(const SparseView& view, RowMetric metric);

/// Later rows, measured against chosen hosts. Each gets the same bits in any company.
class Guests {
 public:
  virtual ~Guests() = default;

  /// As `Columns::tile`, where `hosts` were laid out by the hosts' `distances()`.
  virtual void tile(const Columns& hosts, std::span<const Index> rows, std::size_t begin,
                    std::size_t count, float* out, std::size_t stride) const = 0;
  virtual void list(Index row, std::span<const Index> hosts, float* out) const = 0;
};

/// Some points, laid out once for the distances from any rows that come later.
class Hosts {
 public:
  virtual ~Hosts() = default;

  virtual const Distances& distances() const = 0;
  /// All hosts, as columns for their own rows.
  virtual const Columns& columns() const = 0;
  /// All hosts, as columns for the rows of `guests`, each of which gets the same bits in any
  /// company. These are in the hosts' form, and `metric` was fitted with the hosts' statistics.
  virtual std::unique_ptr<Columns> columns_for(const DataView& guests, RowMetric metric,
                                               Run& run) const = 0;
  /// The same rows, or null where some of the hosts cost about as much as all.
  virtual std::unique_ptr<Guests> receive(const DataView& /*guests*/, const RowMetric& /*metric*/,
                                          Run& /*run*/) const {
    return nullptr;
  }
};

std::unique_ptr<Hosts> dense_hosts(const DataView& view, RowMetric metric, Run& run);
std::unique_ptr<Hosts> sparse_hosts(const SparseView& view, RowMetric metric);

/// `view` is dense and symmetric, with a diagonal of zeros and NaN for a missing pair.
std::unique_ptr<Distances> matrix_distances(const DataView& view, Run& run);

/// Owns `matrix`, which has the distances among `size` points, in `unit` already. Each row of the
/// source is the point that `point_of` gives for it.
std::unique_ptr<Distances> stored_distances(FloatBuffer matrix, std::size_t size,
                                            std::vector<Index> point_of, double unit);

}  // namespace truemap
