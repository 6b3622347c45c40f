// Sparse rows as a source of distances.

#include <mutex>
#include <optional>
#include <utility>

#include "base/statistics.hpp"
#include "space/sources.hpp"
#include "space/sparse_columns.hpp"

namespace truemap {
namespace {

class SparseDistances : public Distances {
 public:
  SparseDistances(const SparseView& view, RowMetric metric, Run& run)
      : Distances(view.rows, metric.unit()),
        slots_(view, run),
        rows_(view, std::move(metric), slots_, run) {}

  double exact(Index first, Index second) const override {
    double distance = 0;
    rows_.list(first, rows_, {&second, 1}, &distance);
    return distance;
  }
  /// A float is the exact distance, rounded.
  Tolerance tolerance(Index /*row*/) const override { return {1e-37, 2 * kFloatRounding}; }

  void list(Index from, std::span<const Index> to, float* out) const override {
    rows_.list(from, rows_, to, out);
  }
  std::unique_ptr<Columns> columns(std::span<const Index> points) const override {
    return std::make_unique<SparseColumns>(rows_, points);
  }
  bool exact_row(Index from, double* out) const override {
    all_columns().exact_row(from, out);
    return true;
  }
  const SparseRows* sparse_rows(std::span<Index> /*points*/) const override { return &rows_; }

  const FeatureSlots& slots() const { return slots_; }
  const SparseColumns& all_columns() const {
    const std::scoped_lock lock(mutex_);
    if (!all_columns_) all_columns_.emplace(rows_, index_range(0, size()));
    return *all_columns_;
  }

 private:
  FeatureSlots slots_;
  SparseRows rows_;
  mutable std::mutex mutex_;
  mutable std::optional<SparseColumns> all_columns_;
};

class SparseQueryColumns : public Columns {
 public:
  SparseQueryColumns(const SparseView& view, RowMetric metric, const SparseDistances& references,
                     Run& run)
      : queries_(view, std::move(metric), references.slots(), run),
        references_(references.all_columns()) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    references_.tile_from(queries_, rows, begin, count, out, stride);
  }

 private:
  SparseRows queries_;
  const SparseColumns& references_;
};

class SparseReferences : public ReferenceSet {
 public:
  SparseReferences(const SparseView& view, RowMetric metric, Run& run)
      : distances_(view, std::move(metric), run) {}

  const Distances& distances() const override { return distances_; }
  const Columns& columns() const override { return distances_.all_columns(); }
  std::unique_ptr<Columns> columns_for(const DataView& queries, RowMetric metric,
                                       Run& run) const override {
    return std::make_unique<SparseQueryColumns>(std::get<SparseView>(queries), std::move(metric),
                                                distances_, run);
  }

 private:
  SparseDistances distances_;
};

}  // namespace

std::unique_ptr<ReferenceSet> sparse_references(const SparseView& view, RowMetric metric,
                                                Run& run) {
  return std::make_unique<SparseReferences>(view, std::move(metric), run);
}

std::unique_ptr<Distances> sparse_distances(const SparseView& view, RowMetric metric, Run& run) {
  return std::make_unique<SparseDistances>(view, std::move(metric), run);
}

}  // namespace truemap
