// Principal component analysis (PCA), by Lanczos on the scatter matrix, which is never stored.

#include "spectral/pca.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/squared.hpp"
#include "kernels/products.hpp"
#include "space/space.hpp"
#include "space/used_columns.hpp"
#include "spectral/dense.hpp"
#include "spectral/offset_columns.hpp"
#include "truemap/error.hpp"

namespace truemap {
namespace {

constexpr std::size_t kRowsAtOnce = 128;

/// The table, centred and brought near 1, as a factor in products. It is never stored.
class CenteredTable {
 public:
  CenteredTable(const DataView& view, const std::vector<double>& mean, double unit, Run& run)
      : table_(view, mean, unit),
        view_(table_.rows.view),
        mean_(table_.mean),
        gain_(1 / unit),
        chunks_{row_count(view), kRowsAtOnce},
        run_(run) {}

  double unit() const { return 1 / gain_; }

  /// table · axes
  Matrix project(const Matrix& axes) const {
    const std::vector<double> offset = projected_mean(axes);
    Matrix scores(chunks_.total, axes.cols);
    PerWorker<Matrix> scratch(run_);
    run_.parallel_for(chunks_.count(), [&](std::size_t chunk, std::size_t worker) {
      project_chunk(chunk, axes, offset, scratch.get(worker), &scores(chunks_.begin(chunk), 0));
    });
    return scores;
  }

  /// tableᵀ · table · axes
  Matrix scatter(const Matrix& axes) const {
    // A fixed number of partial sums, each fed in order, so that threads cannot change the result.
    constexpr std::size_t kPartialSums = 8;
    const std::vector<double> offset = projected_mean(axes);
    std::vector<Matrix> sums(std::min(kPartialSums, chunks_.count()), Matrix(axes.rows, axes.cols));
    PerWorker<Matrix> scratch(run_);
    for (std::size_t first = 0; first < chunks_.count(); first += kPartialSums) {
      run_.parallel_for(std::min(kPartialSums, chunks_.count() - first), [&](std::size_t part,
                                                                             std::size_t worker) {
        scatter_chunk(first + part, axes, offset, scratch.get(worker), sums[part]);
      });
    }
    for (std::size_t part = 1; part < sums.size(); ++part) {
      std::ranges::transform(sums[0].values, sums[part].values, sums[0].values.begin(),
                             std::plus());
    }
    return std::move(sums[0]);
  }

 private:
  /// What sparse rows, which are not centred cell by cell, must take off their scores.
  std::vector<double> projected_mean(const Matrix& axes) const {
    std::vector<double> offset(axes.cols);
    kernels::add_product({mean_.data(), 1, mean_.size(), 0, 1}, axes.values.data(), axes.cols,
                         offset.data());
    return offset;
  }

  /// Leaves a dense chunk's centred rows in `rows`.
  void project_chunk(std::size_t chunk, const Matrix& axes, const std::vector<double>& offset,
                     Matrix& rows, double* scores) const {
    if (is_sparse(view_)) {
      for (std::size_t row = chunks_.begin(chunk); row < chunks_.end(chunk); ++row) {
        for_each_cell(view_, row, [&](std::size_t c, double value) {
          for (std::size_t a = 0; a < axes.cols; ++a) scores[a] += value * axes(c, a);
        });
        for (const double shift : offset) {
          *scores = (*scores - shift) * gain_;
          ++scores;
        }
      }
      return;
    }
    if (rows.values.empty()) rows = Matrix(std::min(kRowsAtOnce, chunks_.total), mean_.size());
    for (std::size_t r = 0; r < chunks_.length(chunk); ++r) {
      for_each_cell(view_, chunks_.begin(chunk) + r,
                    [&](std::size_t c, double value) { rows(r, c) = (value - mean_[c]) * gain_; });
    }
    kernels::add_product(as_left(rows, 0, chunks_.length(chunk)), axes.values.data(), axes.cols,
                         scores);
  }

  void scatter_chunk(std::size_t chunk, const Matrix& axes, const std::vector<double>& offset,
                     Matrix& rows, Matrix& sum) const {
    Matrix scores(chunks_.length(chunk), axes.cols);
    project_chunk(chunk, axes, offset, rows, scores.values.data());
    if (!is_sparse(view_)) {
      kernels::add_product(as_left(rows, 0, chunks_.length(chunk)).transposed(),
                           scores.values.data(), axes.cols, sum.values.data());
      return;
    }
    // The scores of all rows sum to 0, so the mean drops out of this side.
    for (std::size_t r = 0; r < scores.rows; ++r) {
      for_each_cell(view_, chunks_.begin(chunk) + r, [&](std::size_t c, double value) {
        for (std::size_t a = 0; a < axes.cols; ++a) sum(c, a) += value * gain_ * scores(r, a);
      });
    }
  }

  OffsetsRemoved table_;
  const DataView& view_;
  const std::vector<double>& mean_;
  double gain_;
  Chunks chunks_;
  Run& run_;
};

/// Mirrors the axes along with the coordinates.
void orient(Projection& projection) {
  const Matrix before = projection.coordinates;
  orient_axes(projection.coordinates);
  for (std::size_t axis = 0; axis < before.cols; ++axis) {
    std::size_t row = 0;
    while (row < before.rows && before(row, axis) == projection.coordinates(row, axis)) ++row;
    for (std::size_t feature = 0; row < before.rows && feature < projection.axes.rows; ++feature) {
      projection.axes(feature, axis) = -projection.axes(feature, axis);
    }
  }
}

}  // namespace

Matrix project(const DataView& view, const Basis& basis, Run& run) {
  const Values slots = in_slots(view, basis.used);
  const CenteredTable table(slots.view, basis.mean, basis.unit, run);
  Matrix scores = first_columns(table.project(widened(basis.axes)), basis.axes.cols);
  multiply(scores, basis.unit);
  return scores;
}

Projection principal_components(const DataView& view, const ColumnStatistics& columns,
                                std::size_t count, Accuracy accuracy, Run& run) {
  const Values slots = in_slots(view, columns.used);
  OffsetsRemoved moved(slots.view, columns.mean, columns.unit());
  // The scatter relies on a true mean, and that of a far column was rounded.
  if (moved.rows.owner) moved.mean = describe_columns(moved.rows.view, run).mean;
  const CenteredTable table(moved.rows.view, moved.mean, columns.unit(), run);
  const std::size_t features = column_count(slots.view);
  const Eigenpairs axes =
      top_eigenpairs({features, [&](const Matrix& block) { return table.scatter(block); }},
                     std::min(count, features), accuracy, run);
  const std::size_t used = count_real_axes(axes.values, 1e-15);

  Basis basis{columns.mean, columns.unit(), padded_to(first_columns(axes.vectors, used), count)};
  Projection projection{project(slots.view, basis, run), used};
  projection.axes = std::move(basis.axes);
  orient(projection);

  double variance = 0;
  for (const double deviation : columns.deviation) variance += squared(deviation / table.unit());
  projection.variance_kept = std::accumulate(axes.values.begin(), axes.values.end(), 0.0) /
                             (variance * static_cast<double>(row_count(view)));
  return projection;
}

Matrix along_principal_axes(const Matrix& points, std::size_t count, Run& run) {
  if (points.cols == 0) return points;
  const Projection found = principal_components(points.view(), describe_columns(points.view(), run),
                                                count, Accuracy::Result, run);
  return first_columns(found.coordinates, found.axes_used);
}

Matrix given_start(const Matrix& start, std::size_t rows, Run& run) {
  const double unit = map_distances(start, rows, run, "the starting map")->unit();
  Matrix turned = along_principal_axes(start, start.cols, run);
  if (turned.cols == 0) throw InputError("the starting map has all points in one place");
  multiply(turned, 1 / unit);
  return turned;
}

}  // namespace truemap
