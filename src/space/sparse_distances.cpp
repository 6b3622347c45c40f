// Distances between sparse rows, through an inverted index of their features.

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "space/sources.hpp"
#include "space/used_columns.hpp"

namespace truemap {
namespace {

using kernels::Term;

/// A sum that has cancelled to less than this share of its parts is taken again by subtraction.
constexpr double kCancelled = 1e-5;

/// A pair's sum is what both rows would give against a row of zeros, less an overlap for each
/// feature that both have. So a tile visits only those features.
class SparseDistances : public Distances {
 public:
  SparseDistances(const SparseView& view, RowMetric metric)
      : Distances(view.rows, metric.unit()), view_(view), metric_(std::move(metric)) {
    for (std::size_t row = 0; row < view.rows; ++row) {
      double sum = 0;
      for_each_stored(row, [&](std::size_t, double value) { sum += metric_.term(value, 0); });
      const double zero = metric_.adjustment(row)(0);
      own_.push_back(sum);
      longest_row_ = std::max(longest_row_, cells_of(row).second - cells_of(row).first);
      centering_.push_back(zero * std::sqrt(static_cast<double>(view.cols)));
    }
  }

  double exact(Index first, Index second) const override { return exact_to(first, *this, second); }

  /// From our row `first` to the row `second` of `other`.
  double exact_to(Index first, const SparseDistances& other, Index second) const {
    const SparseView& theirs = other.view_;
    const auto adjust_a = metric_.adjustment(first);
    const auto adjust_b = other.metric_.adjustment(second);
    auto [a, a_end] = cells_of(first);
    auto [b, b_end] = other.cells_of(second);
    double sum = 0;
    std::size_t untouched = view_.cols;
    bool overlap = false;
    for (; a < a_end || b < b_end; --untouched) {
      const bool in_a = a < a_end && (b == b_end || view_.columns[a] <= theirs.columns[b]);
      const bool in_b = b < b_end && (a == a_end || theirs.columns[b] <= view_.columns[a]);
      overlap |= in_a && in_b;
      sum += metric_.term(adjust_a(in_a ? view_.values[a++] : 0),
                          adjust_b(in_b ? theirs.values[b++] : 0));
    }
    if (!overlap && metric_.is_one_when_disjoint()) return 1;
    sum += static_cast<double>(untouched) * metric_.term(adjust_a(0), adjust_b(0));
    return metric_.finish(sum, metric_.total(first) + other.metric_.total(second));
  }

  Tolerance tolerance(Index /*row*/) const override {
    const double cancelling = static_cast<double>(2 * longest_row_ + 8) * 0x1p-52 / kCancelled;
    return {1e-37, 2 * kFloatRounding + cancelling};
  }

  std::unique_ptr<Columns> columns(std::span<const Index> points) const override;

  std::size_t features() const { return view_.cols; }
  Term term() const { return metric_.formula().term; }

  /// The row's stored values, adjusted but for the shift, which `distance_from` makes up for.
  template <class Visit>
  void for_each_stored(std::size_t row, Visit visit) const {
    auto adjust = metric_.adjustment(row);
    adjust.shift = 0;
    for (auto [at, end] = cells_of(row); at < end; ++at) {
      visit(static_cast<std::size_t>(view_.columns[at]), adjust(view_.values[at]));
    }
  }

  float distance_from(double overlap, Index first, const SparseDistances& other,
                      Index second) const {
    const double parts = own_[first] + other.own_[second];
    const double gap = centering_[first] - other.centering_[second];
    const double sum = parts - overlap - gap * gap;
    const double totals = metric_.total(first) + other.metric_.total(second);
    return static_cast<float>(sum > kCancelled * parts ? metric_.finish(sum, totals)
                                                       : exact_to(first, other, second));
  }

 private:
  std::pair<std::size_t, std::size_t> cells_of(std::size_t row) const {
    return {view_.row_starts[row], view_.row_starts[row + 1]};
  }

  SparseView view_;
  RowMetric metric_;
  std::size_t longest_row_ = 0;
  std::vector<double> own_;
  std::vector<double> centering_;
};

/// For each feature, the columns that have it.
class SparseColumns : public Columns {
 public:
  SparseColumns(const SparseDistances& source, std::span<const Index> points)
      : source_(source), points_(points.begin(), points.end()) {
    std::vector<std::int32_t> features;
    for (const Index point : points) {
      source.for_each_stored(point, [&](std::size_t feature, double) {
        features.push_back(static_cast<std::int32_t>(feature));
      });
    }
    // Slots cost a search for each feature, which pays only where the features outnumber the
    // entries.
    if (features.size() < source.features()) {
      used_ = used_columns(SparseView{.columns = features, .cols = source.features()});
    }
    starts_.resize((used_.empty() ? source.features() : used_.size()) + 2);
    for (std::int32_t& feature : features) {
      const std::size_t slot = slot_of(used_, static_cast<std::size_t>(feature)).value_or(0);
      feature = static_cast<std::int32_t>(slot);
      ++starts_[slot + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    holders_.resize(starts_.back());
    values_.resize(starts_.back());
    auto slot = features.begin();
    for (Index column = 0; column < points.size(); ++column) {
      source.for_each_stored(points[column], [&](std::size_t, double value) {
        const std::size_t at = starts_[static_cast<std::size_t>(*slot++) + 1]++;
        holders_[at] = column;
        values_[at] = value;
      });
    }
  }

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    tile_from(source_, rows, begin, count, out, stride);
  }

  void tile_from(const SparseDistances& origin, std::span<const Index> rows, std::size_t begin,
                 std::size_t count, float* out, std::size_t stride) const {
    std::vector<double> overlaps(std::min(count, points_.size() - begin));
    for (const Index row : rows) {
      std::ranges::fill(overlaps, 0);
      if (source_.term() == Term::Square) {
        add_overlaps(origin, row, begin, overlaps, [](double a, double b) { return 2 * a * b; });
      } else if (source_.term() == Term::Absolute) {
        add_overlaps(origin, row, begin, overlaps, [](double a, double b) {
          return std::abs(a) + std::abs(b) - std::abs(a - b);
        });
      } else {
        add_overlaps(origin, row, begin, overlaps,
                     [](double a, double b) { return a == b ? 2.0 : 1.0; });
      }
      for (std::size_t c = 0; c < overlaps.size(); ++c) {
        out[c] = origin.distance_from(overlaps[c], row, source_, points_[begin + c]);
      }
      std::fill(out + overlaps.size(), out + count, kUnknown);
      out += stride;
    }
  }

 private:
  template <class Overlap>
  void add_overlaps(const SparseDistances& origin, Index row, std::size_t begin,
                    std::vector<double>& overlaps, Overlap overlap) const {
    const std::size_t end = begin + overlaps.size();
    origin.for_each_stored(row, [&](std::size_t feature, double value) {
      const auto slot = slot_of(used_, feature);
      if (!slot) return;
      const Index* last = holders_.data() + starts_[*slot + 1];
      const Index* holder = std::lower_bound(holders_.data() + starts_[*slot], last, begin);
      const double* other = values_.data() + (holder - holders_.data());
      for (; holder < last && *holder < end; ++holder, ++other) {
        overlaps[*holder - begin] += overlap(value, *other);
      }
    });
  }

  const SparseDistances& source_;
  std::vector<Index> points_;
  std::vector<std::int32_t> used_;
  std::vector<std::size_t> starts_;
  std::vector<Index> holders_;
  std::vector<double> values_;
};

std::unique_ptr<Columns> SparseDistances::columns(std::span<const Index> points) const {
  return std::make_unique<SparseColumns>(*this, points);
}

class SparseQueryColumns : public Columns {
 public:
  SparseQueryColumns(const SparseView& view, RowMetric metric, const SparseColumns& references)
      : queries_(view, std::move(metric)), references_(references) {}

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    references_.tile_from(queries_, rows, begin, count, out, stride);
  }

 private:
  SparseDistances queries_;
  const SparseColumns& references_;
};

class SparseReferences : public ReferenceSet {
 public:
  SparseReferences(const SparseView& view, RowMetric metric)
      : distances_(view, std::move(metric)), columns_(distances_, index_range(0, view.rows)) {}

  const Distances& distances() const override { return distances_; }
  const Columns& columns() const override { return columns_; }
  std::unique_ptr<Columns> columns_for(const DataView& queries, RowMetric metric,
                                       Run& /*run*/) const override {
    return std::make_unique<SparseQueryColumns>(std::get<SparseView>(queries), std::move(metric),
                                                columns_);
  }

 private:
  SparseDistances distances_;
  SparseColumns columns_;
};

}  // namespace

std::unique_ptr<ReferenceSet> sparse_references(const SparseView& view, RowMetric metric) {
  return std::make_unique<SparseReferences>(view, std::move(metric));
}

std::unique_ptr<Distances> sparse_distances(const SparseView& view, RowMetric metric) {
  return std::make_unique<SparseDistances>(view, std::move(metric));
}

}  // namespace truemap
