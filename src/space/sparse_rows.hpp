#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "kernels/overlaps.hpp"
#include "space/metric.hpp"

namespace truemap {

/// Numbers the features that some row has, from the commonest to the rarest.
class FeatureSlots {
 public:
  static constexpr Index kNone = ~Index{0};

  /// Throws `InputError` if the rows and their tiles would not fit in memory.
  FeatureSlots(const SparseView& view, Run& run);

  std::size_t count() const { return count_; }
  /// The first so many are in enough rows to be held densely.
  std::size_t common() const { return common_; }
  Index of(std::size_t column) const;

 private:
  std::vector<std::int32_t> used_;
  std::vector<Index> slots_;
  std::size_t count_ = 0;
  std::size_t common_ = 0;
};

/// Sparse rows as a metric sees them. Overlaps are summed from the rarest feature to the commonest,
/// here and in tiles, so that both give the same bits.
class SparseRows {
 public:
  struct Entries {
    std::span<const Index> slots;
    const double* values;
  };

  /// `view` and `slots` must outlive this object. Rows that share their slots can be compared.
  SparseRows(const SparseView& view, RowMetric metric, const FeatureSlots& slots, Run& run);

  std::size_t size() const { return view_.rows; }
  const FeatureSlots& slots() const { return feature_slots_; }
  const kernels::Formula& formula() const { return formula_; }
  bool is_centered() const { return metric_.metric() == Metric::Correlation; }

  /// The values are adjusted but for the shift, which `centering` makes up for.
  Entries all(Index row) const { return between(starts_[row], starts_[row + 1]); }
  Entries rare(Index row) const { return between(starts_[row], common_starts_[row]); }
  Entries common(Index row) const { return between(common_starts_[row], starts_[row + 1]); }
  /// The row's sum against a row of zeros.
  double own(Index row) const { return own_[row]; }
  /// What one of its values adds to that.
  double alone(double value) const { return metric_.term(value, 0); }
  double centering(Index row) const { return is_centered() ? centering_[row] : 0; }

  /// Calls `act` with the formula's term as a constant.
  template <class Act>
  void with_term(Act act) const {
    using kernels::Term;
    if (formula_.term == Term::Square) return act(std::integral_constant<Term, Term::Square>());
    if (formula_.term == Term::Absolute) return act(std::integral_constant<Term, Term::Absolute>());
    act(std::integral_constant<Term, Term::Unequal>());
  }

  /// `out[i]` becomes the distance from our row `from` to the row `to[i]` of `other`.
  template <class Out>
  void list(Index from, const SparseRows& other, std::span<const Index> to, Out* out) const;
  /// The distance for a pair whose overlap leaves too little of its sum.
  double by_subtraction(Index first, const SparseRows& other, Index second) const;

 private:
  Entries between(std::size_t begin, std::size_t end) const {
    return {{slots_.data() + begin, end - begin}, values_.data() + begin};
  }
  /// Starts their trips from memory side by side.
  void fetch(std::span<const Index> rows) const;
  double from_overlap(double overlap, Index first, const SparseRows& other, Index second) const;

  SparseView view_;
  RowMetric metric_;
  kernels::Formula formula_;
  const FeatureSlots& feature_slots_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::size_t> common_starts_;
  std::vector<Index> slots_;
  std::vector<double> values_;
  std::vector<double> own_;
  std::vector<double> centering_;
};

}  // namespace truemap
