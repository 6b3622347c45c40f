#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/run.hpp"
#include "kernels/shortlist.hpp"
#include "space/row_ranker.hpp"

/// What the searches by cells share.
namespace truemap {

/// A shortlist for each of some rows.
class NearestSoFar {
 public:
  NearestSoFar(std::size_t rows, std::size_t k)
      : k_(k),
        stride_(round_up(k, kWidestVector)),
        distances_(rows * stride_, kUnknown),
        points_(rows * stride_) {}

  kernels::Shortlist list(std::size_t row) {
    return {&distances_[row * stride_], &points_[row * stride_], k_};
  }
  /// The known ones, nearest first.
  std::vector<Neighbor> of(std::size_t row) const;

 private:
  std::size_t k_;
  std::size_t stride_;
  FloatBuffer distances_;
  std::vector<Index> points_;
};

/// Points shared out among cells.
struct Cells {
  static constexpr Index kNoCell = ~Index{0};

  Cells() = default;
  /// `cell_of` has each point's cell, or `kNoCell`.
  Cells(std::span<const Index> cell_of, std::size_t count);

  /// Cell after cell, each padded to whole strips.
  std::vector<Index> members;
  std::vector<std::size_t> starts{0};
  std::vector<std::size_t> sizes;
};

/// Finds the nearest of some rows among the cells that each is taken to.
class CellScan {
 public:
  static constexpr std::size_t kRowsAtOnce = 16;

  CellScan(const Cells& cells, std::span<const Index> rows, std::size_t k)
      : found(rows.size(), k), cells_(cells), rows_(rows) {}

  /// `visitors` are places among the rows. `fill` is a `Columns::tile` on the cells' members.
  template <class Fill>
  void visit(std::size_t cell, std::span<const Index> visitors, Fill fill) {
    const std::size_t size = cells_.sizes[cell];
    const std::size_t width = round_up(size, kernels::kStrip);
    const Chunks batches{visitors.size(), kRowsAtOnce};
    for (std::size_t batch = 0; size > 0 && batch < batches.count(); ++batch) {
      const auto places = batches.of(visitors, batch);
      some_.clear();
      for (const Index i : places) some_.push_back(rows_[i]);
      tile_.resize(std::max(tile_.size(), kRowsAtOnce * width));
      fill(some_, cells_.starts[cell], width, tile_.data(), width);
      for (std::size_t r = 0; r < places.size(); ++r) {
        const std::span row(&tile_[r * width], round_up(size, kWidestVector));
        std::ranges::fill(row.subspan(size), kUnknown);
        kernels::offer(found.list(places[r]), row, &cells_.members[cells_.starts[cell]]);
      }
    }
  }

  NearestSoFar found;

 private:
  const Cells& cells_;
  std::span<const Index> rows_;
  std::vector<Index> some_;
  std::vector<float> tile_;
};

}  // namespace truemap
