// Distances from one sparse row to others, by spreading it over a dense table.

#include "space/sparse_rows.hpp"

#include <fmt/core.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "base/machine.hpp"
#include "base/statistics.hpp"
#include "os/per_thread.hpp"
#include "space/used_columns.hpp"

namespace truemap {
namespace {

/// A row's value for each slot. The table is the thread's own, and all zeros between uses.
class SpreadRow {
 public:
  SpreadRow(SparseRows::Entries row, std::size_t slots) : slots_(row.slots) {
    std::vector<double>& table = os::per_thread<Table>().values;
    if (table.size() < slots) table.resize(slots);
    values_ = table.data();
    for (std::size_t i = 0; i < slots_.size(); ++i) values_[slots_[i]] = row.values[i];
  }
  ~SpreadRow() {
    for (const Index slot : slots_) values_[slot] = 0;
  }
  SpreadRow(const SpreadRow&) = delete;
  SpreadRow& operator=(const SpreadRow&) = delete;

  template <kernels::Term kTerm>
  double overlap_with(SparseRows::Entries other) const {
    double sum = 0;
    for (std::size_t i = 0; i < other.slots.size(); ++i) {
      sum += kernels::overlap_of<kTerm>(values_[other.slots[i]], other.values[i]);
    }
    return sum;
  }

 private:
  struct Table {
    std::vector<double> values;
  };

  std::span<const Index> slots_;
  double* values_;
};

}  // namespace

FeatureSlots::FeatureSlots(const SparseView& view, Run& run)
    : used_(used_columns(view)), slots_(used_.empty() ? view.cols : used_.size(), kNone) {
  constexpr std::size_t kRowsForEachCommon = 8;
  // Dense cells are faster, but must not take much more room than the rows do.
  constexpr std::size_t kCellsThatAlwaysFit = 8'000'000;
  const std::size_t entries = view.values.size();
  const std::size_t most_cells = std::max(2 * entries, kCellsThatAlwaysFit);
  // Once as rows, and once more as columns.
  constexpr double kBytesPerEntry = 12 + 28;
  require_memory(
      static_cast<double>(entries) * kBytesPerEntry,
      fmt::format("working on {} rows with {} values that are not 0", view.rows, entries));

  std::vector<std::size_t> holders(slots_.size());
  for (auto at = view.row_starts[0]; at < view.row_starts[view.rows]; ++at) {
    if (at % 65'536 == 0) run.poll();
    ++holders[*slot_of(used_,
                       static_cast<std::size_t>(view.columns[static_cast<std::size_t>(at)]))];
  }
  std::vector<Index> order = index_range(0, holders.size());
  std::erase_if(order, [&](Index feature) { return holders[feature] == 0; });
  std::ranges::stable_sort(order, std::greater(), [&](Index feature) { return holders[feature]; });
  for (const Index feature : order) {
    slots_[feature] = static_cast<Index>(count_++);
    const bool is_common = holders[feature] * kRowsForEachCommon >= view.rows;
    common_ += is_common && count_ * view.rows <= most_cells ? 1 : 0;
  }
}

Index FeatureSlots::of(std::size_t column) const {
  const auto feature = slot_of(used_, column);
  return feature ? slots_[*feature] : kNone;
}

SparseRows::SparseRows(const SparseView& view, RowMetric metric, const FeatureSlots& slots,
                       Run& run)
    : view_(view), metric_(std::move(metric)), formula_(metric_.formula()), feature_slots_(slots) {
  // For zeros and ones it is the same, and cheaper.
  if (metric_.metric() == Metric::Jaccard) formula_.term = kernels::Term::Square;
  slots_.reserve(view.values.size());
  values_.reserve(view.values.size());
  std::vector<std::pair<Index, double>> entries;
  for (std::size_t row = 0; row < view.rows; ++row) {
    if (row % 64 == 0) run.poll();
    auto adjust = metric_.adjustment(row);
    if (is_centered()) centering_.push_back(adjust(0) * std::sqrt(static_cast<double>(view.cols)));
    adjust.shift = 0;
    double own = 0;
    entries.clear();
    for_each_cell(view, row, [&](std::size_t column, double value) {
      own += metric_.term(adjust(value), 0);
      const Index slot = slots.of(column);
      if (slot != FeatureSlots::kNone) entries.emplace_back(slot, adjust(value));
    });
    // Rounding would break the many ties between rows with nothing in common.
    own_.push_back(metric_.metric() == Metric::Cosine ? 1 : own);
    std::ranges::sort(entries, std::greater(), &std::pair<Index, double>::first);
    common_starts_.push_back(slots_.size());
    for (const auto& [slot, value] : entries) {
      slots_.push_back(slot);
      values_.push_back(value);
      common_starts_.back() += slot >= slots.common() ? 1 : 0;
    }
    starts_.push_back(slots_.size());
  }
}

double SparseRows::from_overlap(double overlap, Index first, const SparseRows& other,
                                Index second) const {
  const double parts = own(first) + other.own(second);
  const double gap = centering(first) - other.centering(second);
  const double sum = parts - 2 * overlap - gap * gap;
  return sum < kernels::kCancelledShare * parts ? by_subtraction(first, other, second)
                                                : metric_.finish(sum, parts);
}

void SparseRows::fetch(std::span<const Index> rows) const {
  for (const Index row : rows) {
    hwy::Prefetch(&own_[row]);
    hwy::Prefetch(slots_.data() + starts_[row]);
    hwy::Prefetch(values_.data() + starts_[row]);
    hwy::Prefetch(values_.data() + starts_[row + 1]);
  }
}

template <class Out>
void SparseRows::list(Index from, const SparseRows& other, std::span<const Index> to,
                      Out* out) const {
  static constexpr std::size_t kFetched = 16;
  with_term([&](auto term) {
    const SpreadRow spread(all(from), feature_slots_.count());
    for (std::size_t i = 0; i < to.size(); ++i) {
      if (i % kFetched == 0) other.fetch(to.subspan(i, std::min(kFetched, to.size() - i)));
      const double overlap = spread.template overlap_with<term()>(other.all(to[i]));
      out[i] = static_cast<Out>(from_overlap(overlap, from, other, to[i]));
    }
  });
}

template void SparseRows::list(Index, const SparseRows&, std::span<const Index>, float*) const;
template void SparseRows::list(Index, const SparseRows&, std::span<const Index>, double*) const;

double SparseRows::by_subtraction(Index first, const SparseRows& other, Index second) const {
  if (&other == this && first == second) return 0;
  const auto cells_of = [](const SparseView& view, Index row) {
    return std::pair<std::size_t, std::size_t>(view.row_starts[row], view.row_starts[row + 1]);
  };
  const SparseView& theirs = other.view_;
  const auto adjust_a = metric_.adjustment(first);
  const auto adjust_b = other.metric_.adjustment(second);
  auto [a, a_end] = cells_of(view_, first);
  auto [b, b_end] = cells_of(theirs, second);
  double sum = 0;
  std::size_t untouched = view_.cols;
  for (; a < a_end || b < b_end; --untouched) {
    const bool in_a = a < a_end && (b == b_end || view_.columns[a] <= theirs.columns[b]);
    const bool in_b = b < b_end && (a == a_end || theirs.columns[b] <= view_.columns[a]);
    sum += metric_.term(adjust_a(in_a ? view_.values[a++] : 0),
                        adjust_b(in_b ? theirs.values[b++] : 0));
  }
  sum += static_cast<double>(untouched) * metric_.term(adjust_a(0), adjust_b(0));
  return metric_.finish(sum, own(first) + other.own(second));
}

}  // namespace truemap
