#pragma once

#include <span>
#include <vector>

#include "space/distances.hpp"
#include "space/sparse_rows.hpp"

namespace truemap {

/// Numbers the features that some points have, at a cost that goes by their entries and not by all
/// features.
class FeatureTable {
 public:
  FeatureTable(const SparseRows& rows, std::span<const Index> points);

  std::size_t size() const { return size_; }
  /// Below `size()`. A feature that no point has gets a place that no point's feature has.
  std::size_t place_of(Index slot) const {
    if (keys_.empty()) return slot;
    std::size_t place = (slot * std::uint64_t{0x9e3779b97f4a7c15U} >> 32U) & (size_ - 1);
    while (keys_[place] != slot && keys_[place] != FeatureSlots::kNone) {
      place = (place + 1) & (size_ - 1);
    }
    return place;
  }

 private:
  std::size_t size_;
  std::vector<Index> keys_;
};

/// Holds the common features densely, and for each other one the columns that have it.
class SparseColumns : public Columns {
 public:
  SparseColumns(const SparseRows& rows, std::span<const Index> points);

  void tile(std::span<const Index> rows, std::size_t begin, std::size_t count, float* out,
            std::size_t stride) const override {
    tile_from(rows_, rows, begin, count, out, stride);
  }
  /// From rows that share our rows' slots.
  void tile_from(const SparseRows& origin, std::span<const Index> rows, std::size_t begin,
                 std::size_t count, float* out, std::size_t stride) const;
  /// To each column, without padding.
  void exact_row(Index row, double* out) const;

 private:
  /// A feature's holders lie in buckets of 2^`shift` columns: about as many buckets as holders.
  struct Buckets {
    std::size_t first : 56;
    std::size_t shift : 8;
  };

  void index_rare();
  void add_rare(SparseRows::Entries row, std::size_t begin, std::size_t count,
                double* overlaps) const;
  /// For a few rows, and a stretch of columns that are all there. Writes whole strips.
  template <class Out>
  void fill(const SparseRows& origin, std::span<const Index> rows, std::size_t begin,
            std::size_t count, Out* out, std::size_t stride) const;

  const SparseRows& rows_;
  std::vector<Index> points_;
  std::vector<double> own_;
  std::vector<double> centering_;
  std::vector<double> common_;
  FeatureTable table_;
  std::vector<Buckets> buckets_;
  std::vector<std::size_t> starts_;
  std::vector<Index> holders_;
  std::vector<double> values_;
};

}  // namespace truemap
