#pragma once

#include <span>

#include "space/row_ranker.hpp"

namespace truemap {

/// Orders the fitted rows by their float distances from a point that is not one of them, and then
/// by row.
class QueryRanker : private Distances {
 public:
  explicit QueryRanker(std::size_t rows) : Distances(rows, 1), ranker_(*this) {}

  /// `row` is as `RowRanker::look_from` needs it.
  RowRanker& from(const float* row) {
    row_ = row;
    ranker_.look_from(0, row);
    return ranker_;
  }

 private:
  double exact(Index /*point*/, Index other) const override { return row_[other]; }
  Tolerance tolerance(Index /*point*/) const override { return {1e-37, 0}; }
  std::unique_ptr<Columns> columns(std::span<const Index> /*points*/) const override { return {}; }

  const float* row_ = nullptr;
  RowRanker ranker_;
};

}  // namespace truemap
