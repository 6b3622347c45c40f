#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>
#include <utility>

#include "base/buffer.hpp"
#include "base/machine.hpp"
#include "base/squared.hpp"
#include "base/statistics.hpp"
#include "space/sketch.hpp"
#include "space/sources.hpp"

namespace truemap {
namespace {

using kernels::kStrip;

/// A long sum goes in interleaved parts, which the compiler can put in vectors.
template <class TermAt>
double sum_in_lanes(std::size_t count, TermAt term_at) {
  constexpr std::size_t kParts = 8;
  constexpr std::size_t kLongestInOrder = 64;
  double sum = 0;
  std::size_t c = 0;
  if (count > kLongestInOrder) {
    std::array<double, kParts> parts{};
    for (; c + kParts <= count; c += kParts) {
      for (std::size_t part = 0; part < kParts; ++part) parts[part] += term_at(c + part);
    }
    for (const double part : parts) sum += part;
  }
  for (; c < count; ++c) sum += term_at(c);
  return sum;
}

/// Adds what the dot-product form can lose, for a row of this `length`.
///
/// With T = |a|² + |b|², a dot product that rounds n times along any path is off by at most
/// n·u·Σ|aᵢbᵢ| ≤ n·u·T/2 (Higham, Accuracy and Stability of Numerical Algorithms, §3.1). The
/// lengths and the last two steps add 4·u·T. So the square s is off by at most g·T, with
/// g = (n + 6)·u to cover the higher orders, and the kernel keeps it only where T < s/θ.
Tolerance with_cancelling(Tolerance tolerance, const kernels::Formula& formula,
                          std::size_t features, double length) {
  constexpr double kLeast = kernels::kLeastUncancelled;
  constexpr std::size_t kPart = kernels::kProductsInOneSum;
  // The test sees the rounded square, and a root's slope is a little steeper below.
  constexpr double kMargin = 1.01;
  const std::size_t roundings = std::min(features, kPart) + features / kPart + 6;
  const double g = kMargin * kFloatRounding * static_cast<double>(roundings);
  if (formula.finish != kernels::Finish::Root) {
    // The rows have length 1.
    tolerance.cancelling = g / kLeast;
    tolerance.most_cancelled = 2 * g * formula.factor;
    return tolerance;
  }
  // The root d is off by g·T/2d. As |b| ≤ L + d, that is at most g·(L²/d + L + d/2), and also at
  // most g·d/2θ. The lesser of L²/d and d/2θ is never above L/√(2θ).
  tolerance.relative += g / 2;
  tolerance.cancelling = g / (2 * kLeast);
  tolerance.most_cancelled = g * length * (1 + 1 / std::sqrt(2 * kLeast));
  return tolerance;
}

class DenseColumns : public Columns {
 public:
  DenseColumns(const kernels::Formula& formula, const kernels::PointRows& rows,
               std::span<const Index> points)
      : formula_(formula),
        rows_(rows),
        size_(points.size()),
        values_(round_up(size_, kStrip) * rows.features),
        totals_(round_up(size_, kStrip)) {
    kernels::lay_out_strips(rows, points, values_.data(), totals_.data());
  }

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    tile_from(rows_, rows, begin, count, out, stride);
  }

  void tile_from(const kernels::PointRows& origin, std::span<const Index> rows, std::size_t begin,
                 std::size_t count, float* out, std::size_t stride) const {
    const std::size_t present = std::min(count, size_ - begin);
    const kernels::PointStrips strips{values_.data() + begin * rows_.features,
                                      totals_.data() + begin, round_up(present, kStrip) / kStrip};
    kernels::distance_tile(formula_, origin, rows, strips, out, stride);
    for (std::size_t r = 0; present < count && r < rows.size(); ++r) {
      std::fill(out + r * stride + present, out + r * stride + count, kUnknown);
    }
  }

 private:
  kernels::Formula formula_;
  kernels::PointRows rows_;
  std::size_t size_;
  FloatBuffer values_;
  FloatBuffer totals_;
};

/// For Hamming distances, the float that stands for each value of each column.
using Codes = std::vector<std::unordered_map<double, float>>;

/// What rows must share for their floats to be compared.
struct Frame {
  std::vector<double> center;
  Codes codes;
};

template <class T>
class DenseDistances : public Distances {
 public:
  /// Takes the frame of `references`, if there are any.
  DenseDistances(const MatrixView<T>& view, RowMetric metric, Run& run,
                 const Frame* references = nullptr)
      : Distances(view.rows, metric.unit()),
        view_(view),
        metric_(std::move(metric)),
        stride_(round_up(view.cols, kWidestVector)),
        values_(view.rows * stride_),
        totals_(view.rows) {
    narrow(references != nullptr ? references->center : find_center(), run);
    if (metric_.metric() != Metric::Hamming) return;
    if (references != nullptr) {
      look_up_codes(references->codes, run);
    } else {
      replace_by_codes(run);
    }
  }

  Frame frame(Run& run) const {
    Frame found{find_center(), Codes(metric_.metric() == Metric::Hamming ? view_.cols : 0)};
    run.parallel_for(found.codes.size(), [&](std::size_t c, std::size_t) {
      for (std::size_t row = 0; row < view_.rows; ++row) {
        found.codes[c].try_emplace(view_(row, c), values_[row * stride_ + c]);
      }
    });
    return found;
  }

  const kernels::Formula& formula() const { return metric_.formula(); }
  kernels::PointRows point_rows() const {
    return {values_.data(), totals_.data(), view_.cols, stride_};
  }

  double exact(Index first, Index second) const override {
    const auto a = view_.row(first);
    const auto b = view_.row(second);
    if (metric_.metric() == Metric::Euclidean) {
      const double gain = 1 / unit();
      return std::sqrt(sum_in_lanes(a.size(), [&](std::size_t c) {
        return squared((static_cast<double>(a[c]) - b[c]) * gain);
      }));
    }
    const auto is_apart = [](T x, T y) { return x == 0 || y == 0; };
    if (metric_.is_one_when_disjoint() && std::ranges::equal(a, b, is_apart)) return 1;
    const auto adjust_a = metric_.adjustment(first);
    const auto adjust_b = metric_.adjustment(second);
    // The first sum is the second without its branches.
    const auto square = [&](std::size_t c) {
      return squared((a[c] - adjust_a.shift) * adjust_a.gain -
                     (b[c] - adjust_b.shift) * adjust_b.gain);
    };
    const auto term = [&](std::size_t c) { return metric_.term(adjust_a(a[c]), adjust_b(b[c])); };
    const double sum = formula().term == kernels::Term::Square ? sum_in_lanes(a.size(), square)
                                                               : sum_in_lanes(a.size(), term);
    return metric_.finish(sum, metric_.total(first) + metric_.total(second));
  }

  Tolerance tolerance(Index row) const override {
    // Narrowing moves a point by a share of its length; summing adds a share of the distance.
    double length = 2;
    if (ignores_shifts(metric_.metric())) length = metric_.finish(from_origin(row), 0);
    constexpr double kUnderflow = 1e-17;
    const Tolerance by_terms{4 * kFloatRounding * length + kUnderflow,
                             kFloatRounding * static_cast<double>(view_.cols + 16)};
    return kernels::takes_products(formula(), view_.cols)
               ? with_cancelling(by_terms, formula(), view_.cols, length)
               : by_terms;
  }

  void list(Index from, std::span<const Index> to, float* out) const override {
    kernels::distance_list(metric_.formula(), point_rows(), from, point_rows(), to, out);
  }

  std::unique_ptr<Columns> columns(std::span<const Index> points) const override {
    return std::make_unique<DenseColumns>(metric_.formula(), point_rows(), points);
  }

  std::shared_ptr<const Distances> sketch(Run& run) const override {
    return sketch_.get(*this, formula(), point_rows(), run);
  }

 private:
  double from_origin(std::size_t row) const {
    const float* values = values_.data() + row * stride_;
    return sum_in_lanes(view_.cols, [&](std::size_t c) { return metric_.term(values[c], 0); });
  }

  std::vector<double> find_center() const {
    return ignores_shifts(metric_.metric()) ? rough_medians(view_)
                                            : std::vector<double>(view_.cols);
  }

  void narrow(const std::vector<double>& center, Run& run) {
    const Chunks chunks{view_.rows, 256};
    run.parallel_for(chunks.count(), [&](std::size_t chunk, std::size_t) {
      for (std::size_t row = chunks.begin(chunk); row < chunks.end(chunk); ++row) {
        const auto adjust = metric_.adjustment(row);
        float* target = values_.data() + row * stride_;
        for (std::size_t c = 0; c < view_.cols; ++c) {
          target[c] = static_cast<float>(adjust(view_(row, c) - center[c]));
        }
        std::fill(target + view_.cols, target + stride_, 0.0F);
        const bool squares = formula().term == kernels::Term::Square;
        totals_[row] = static_cast<float>(squares ? from_origin(row) : metric_.total(row));
      }
    });
  }

  /// Narrowing could make two values equal, so each value of a column gets a float of its own.
  void replace_by_codes(Run& run) {
    run.parallel_for(view_.cols, [&](std::size_t c, std::size_t) {
      std::unordered_map<double, Index> codes;
      for (std::size_t row = 0; row < view_.rows; ++row) {
        const Index code = codes.try_emplace(view_(row, c), codes.size()).first->second;
        values_[row * stride_ + c] = std::bit_cast<float>(std::bit_cast<Index>(1.0F) + code);
      }
    });
  }

  void look_up_codes(const Codes& codes, Run& run) {
    run.parallel_for(view_.cols, [&](std::size_t c, std::size_t) {
      for (std::size_t row = 0; row < view_.rows; ++row) {
        const auto code = codes[c].find(view_(row, c));
        values_[row * stride_ + c] = code == codes[c].end() ? 0 : code->second;
      }
    });
  }

  MatrixView<T> view_;
  RowMetric metric_;
  std::size_t stride_;
  FloatBuffer values_;
  FloatBuffer totals_;
  mutable SketchCache sketch_;
};

/// Makes a `Kind<float>` or a `Kind<double>`, as the dense `view` has it.
template <class Base, template <class> class Kind, class... Arguments>
std::unique_ptr<Base> make_for(const DataView& view, Arguments&&... arguments) {
  const std::size_t rows = row_count(view);
  const std::size_t cols = column_count(view);
  // Once as rows, and once more as columns.
  require_memory(static_cast<double>(rows * (round_up(cols, kWidestVector) + cols)) * sizeof(float),
                 fmt::format("working on {} rows of {} columns", rows, cols));
  if (const auto* floats = std::get_if<MatrixView<float>>(&view)) {
    return std::make_unique<Kind<float>>(*floats, std::forward<Arguments>(arguments)...);
  }
  return std::make_unique<Kind<double>>(std::get<MatrixView<double>>(view),
                                        std::forward<Arguments>(arguments)...);
}

template <class T>
class DenseQueries : public QuerySet {
 public:
  DenseQueries(const MatrixView<T>& view, RowMetric metric, const Frame& frame,
               const kernels::PointRows& references, Run& run)
      : queries_(view, std::move(metric), run, &frame), references_(references) {}

  void tile(const Columns& references, std::span<const Index> rows, std::size_t begin,
            std::size_t count, float* out, std::size_t stride) const override {
    dynamic_cast<const DenseColumns&>(references)
        .tile_from(queries_.point_rows(), rows, begin, count, out, stride);
  }

  void list(Index row, std::span<const Index> references, float* out) const override {
    kernels::distance_list(queries_.formula(), queries_.point_rows(), row, references_, references,
                           out);
  }

 private:
  DenseDistances<T> queries_;
  kernels::PointRows references_;
};

class QueryColumns : public Columns {
 public:
  QueryColumns(std::unique_ptr<QuerySet> queries, const Columns& references)
      : queries_(std::move(queries)), references_(references) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    queries_->tile(references_, rows, begin, count, out, stride);
  }

 private:
  std::unique_ptr<QuerySet> queries_;
  const Columns& references_;
};

template <class T>
class DenseReferences : public ReferenceSet {
 public:
  DenseReferences(const MatrixView<T>& view, RowMetric metric, Run& run)
      : distances_(view, std::move(metric), run),
        frame_(distances_.frame(run)),
        columns_(distances_.formula(), distances_.point_rows(), index_range(0, view.rows)) {}

  const Distances& distances() const override { return distances_; }
  const Columns& columns() const override { return columns_; }
  std::unique_ptr<Columns> columns_for(const DataView& queries, RowMetric metric,
                                       Run& run) const override {
    return std::make_unique<QueryColumns>(queries_for(queries, metric, run), columns_);
  }
  std::unique_ptr<QuerySet> queries_for(const DataView& queries, const RowMetric& metric,
                                        Run& run) const override {
    return make_for<QuerySet, DenseQueries>(queries, metric, frame_, distances_.point_rows(), run);
  }

 private:
  DenseDistances<T> distances_;
  Frame frame_;
  DenseColumns columns_;
};

}  // namespace

std::unique_ptr<Distances> dense_distances(const DataView& view, RowMetric metric, Run& run) {
  return make_for<Distances, DenseDistances>(view, std::move(metric), run);
}

std::unique_ptr<ReferenceSet> dense_references(const DataView& view, RowMetric metric, Run& run) {
  return make_for<ReferenceSet, DenseReferences>(view, std::move(metric), run);
}

}  // namespace truemap
