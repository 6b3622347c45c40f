#include "model/fitted_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "space/feature_checks.hpp"
#include "space/rounding.hpp"
#include "space/row_scan.hpp"
#include "space/sources.hpp"
#include "space/twins.hpp"

namespace truemap {
namespace {

/// Enough that the few nearest of a new row know their distances to each other.
constexpr std::size_t kStoredNeighbors = 48;

template <class T>
std::vector<T> copy_of(std::span<const T> values) {
  require_memory(2 * static_cast<double>(values.size_bytes()), "keeping the rows in a model");
  return {values.begin(), values.end()};
}

class FittedFeatures : public FittedRows {
 public:
  FittedFeatures(const DataView& view, Metric metric, Run& run)
      : metric_(metric), statistics_(describe_columns(view, run)) {
    RowMetric fitted(view, metric, statistics_, {}, run);
    const auto* sparse = std::get_if<SparseView>(&view);
    references_ = sparse != nullptr ? sparse_references(*sparse, std::move(fitted), run)
                                    : dense_references(view, std::move(fitted), run);
  }

  double unit() const override { return references_->distances().unit(); }

  double between(Index first, Index second) const override {
    return references_->distances().exact(first, second);
  }

  std::vector<double> gaps(std::span<const Index> rows, Run& run) const override {
    return least_distances(references_->columns(), references_->distances().size(), rows,
                           std::numeric_limits<float>::denorm_min(), run);
  }

  std::vector<Index> first_twins(Run& run) const override {
    return find_first_twins(references_->distances(), run);
  }

  std::unique_ptr<Columns> columns_for(const DataView& prepared,
                                       std::span<const std::string> row_names,
                                       Run& run) const override {
    return references_->columns_for(prepared, metric_for(prepared, row_names, run), run);
  }

  std::unique_ptr<QuerySet> queries_for(const DataView& prepared,
                                        std::span<const std::string> row_names,
                                        Run& run) const override {
    return references_->queries_for(prepared, metric_for(prepared, row_names, run), run);
  }

  std::unique_ptr<IvfIndex> make_index(Run& run) const override {
    return std::make_unique<IvfIndex>(references_->distances(), run);
  }

 private:
  RowMetric metric_for(const DataView& prepared, std::span<const std::string> row_names,
                       Run& run) const {
    require_directions(prepared, metric_, 0, row_names, run);
    return {prepared, metric_, statistics_, row_names, run};
  }

  Metric metric_;
  ColumnStatistics statistics_;
  std::unique_ptr<ReferenceSet> references_;
};

/// New rows that are their own distances.
class GivenColumns : public Columns {
 public:
  GivenColumns(const DataView& view, double unit) : view_(view), gain_(1 / unit) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    for (const Index row : rows) {
      std::fill_n(out, count, kUnknown);
      for_each_cell(view_, row, [&](std::size_t column, double distance) {
        if (column < begin || column >= begin + count || std::isnan(distance)) return;
        out[column - begin] = static_cast<float>(std::min(distance * gain_, 1e30));
      });
      out += stride;
    }
  }

 private:
  DataView view_;
  double gain_;
};

class FittedMatrix : public FittedRows {
 public:
  explicit FittedMatrix(const Archive& archive)
      : unit_(archive.positive("matrix.unit")),
        k_(archive.count("matrix.k")),
        rows_(archive.get<std::int32_t>("matrix.neighbors", archive.count("rows") * k_)),
        distances_(archive.get<float>("matrix.distances", rows_.size())) {
    if (!std::ranges::all_of(distances_, [](float distance) { return distance >= 0; })) {
      refuse_section("matrix.distances");
    }
  }

  double unit() const override { return unit_; }

  double between(Index first, Index second) const override {
    return std::min(listed(first, second), listed(second, first));
  }

  std::vector<double> gaps(std::span<const Index> rows, Run& /*run*/) const override {
    std::vector<double> found;
    for (const Index row : rows) {
      const auto near = distances_.subspan(row * k_, k_);
      const auto first = std::ranges::find_if(near, [](float distance) { return distance > 0; });
      found.push_back(first == near.end() ? kUnknown : *first);
    }
    return found;
  }

  std::vector<Index> first_twins(Run& /*run*/) const override {
    std::vector<Index> first = index_range(0, rows_.size() / k_);
    for (Index& row : first) {
      // Equally near rows are listed in their order.
      if (distances_[row * k_] == 0) row = std::min(row, static_cast<Index>(rows_[row * k_]));
    }
    return first;
  }

  std::unique_ptr<Columns> columns_for(const DataView& prepared,
                                       std::span<const std::string> /*row_names*/,
                                       Run& /*run*/) const override {
    return std::make_unique<GivenColumns>(prepared, unit_);
  }

 private:
  float listed(Index from, Index to) const {
    const auto near = rows_.subspan(from * k_, k_);
    const auto at = static_cast<std::size_t>(
        std::ranges::find(near, static_cast<std::int32_t>(to)) - near.begin());
    return at == k_ ? kUnknown : distances_[from * k_ + at];
  }

  double unit_;
  std::size_t k_;
  std::span<const std::int32_t> rows_;
  std::span<const float> distances_;
};

}  // namespace

void store_short_distances(const Space& space, Archive& archive, Run& run) {
  const std::size_t size = space.distances().size();
  const std::size_t k = std::min(kStoredNeighbors, size - 1);
  const auto lists = space.nearest(k, run);
  std::vector<std::int32_t> rows;
  std::vector<float> distances;
  for (std::size_t row = 0; row < size; ++row) {
    for (const Neighbor& neighbor : lists->of(row).first(k)) {
      rows.push_back(static_cast<std::int32_t>(neighbor.row));
      distances.push_back(static_cast<float>(neighbor.distance));
    }
  }
  archive.put_one("matrix.unit", space.distances().unit());
  archive.put_one("matrix.k", static_cast<std::int32_t>(k));
  archive.put("matrix.neighbors", std::move(rows));
  archive.put("matrix.distances", std::move(distances));
}

std::vector<double> least_distances(const Columns& columns, std::size_t count,
                                    std::span<const Index> rows, float floor, Run& run) {
  const std::size_t width = round_up(count, kernels::kStrip);
  const Chunks chunks{rows.size(), RowScan::kRowsAtOnce};
  PerWorker<FloatBuffer> tiles(run);
  std::vector<double> found(rows.size());
  run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t worker) {
    float* tile = tiles.get(worker, chunks.size * width).data();
    columns.tile(chunks.of(rows, chunk), 0, width, tile, width);
    for (double& gap : chunks.of(found, chunk)) {
      float least = kUnknown;
      for (const float distance : std::span(tile, width)) {
        if (distance < least && distance >= floor) least = distance;
      }
      gap = least;
      tile += width;
    }
  });
  return found;
}

void store_features(const DataView& features, Archive& archive) {
  archive.put_one("features", static_cast<std::int32_t>(column_count(features)));
  std::visit([&](const auto& view) { archive.put("features.values", copy_of(view.values)); },
             features);
  if (const auto* sparse = std::get_if<SparseView>(&features)) {
    archive.put("features.row_starts", copy_of(sparse->row_starts));
    archive.put("features.columns", copy_of(sparse->columns));
  }
}

DataView stored_features(const Archive& archive) {
  const std::size_t rows = archive.count("rows");
  const std::size_t cols = archive.count("features");
  DataView view;
  if (const auto* starts = archive.find<std::int64_t>("features.row_starts")) {
    view = SparseView{*starts, archive.get<std::int32_t>("features.columns"),
                      archive.get<double>("features.values"), rows, cols};
  } else if (const auto* floats = archive.find<float>("features.values")) {
    view = MatrixView<float>{*floats, rows, cols};
  } else {
    view = MatrixView<double>{archive.get<double>("features.values"), rows, cols};
  }
  require_well_formed(view);
  return view;
}

std::unique_ptr<FittedRows> open_rows(const Archive& archive, Metric metric, Run& run) {
  if (metric == Metric::Precomputed) return std::make_unique<FittedMatrix>(archive);
  const DataView view = stored_features(archive);
  const bool is_bounded = std::visit(
      [](const auto& held) {
        // PCA can lengthen a value beyond the limit on those that come in.
        return std::ranges::all_of(
            held.values, [](double value) { return std::abs(value) <= 1e6 * kLargestValue; });
      },
      view);
  if (!is_bounded) refuse_section("features.values");
  return std::make_unique<FittedFeatures>(view, metric, run);
}

}  // namespace truemap
