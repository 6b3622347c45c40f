#pragma once

#include <span>
#include <vector>

#include "truemap/read.hpp"
#include "truemap/results.hpp"
#include "values.hpp"

namespace truemap::r {

/// Lines results up with the user's table: rows count from 1, and one that was dropped gets `NA`.
class GivenRows {
 public:
  explicit GivenRows(const io::DataSet& set);

  std::vector<int> positions(std::span<const Index> rows) const;
  Matrix padded(const Matrix& map) const;
  template <class Values, class Cell>
  std::vector<Cell> padded(const Values& values, const Cell& absent) const {
    std::vector<Cell> all(count_, absent);
    for (std::size_t row = 0; row < kept_.size(); ++row) all[kept_[row]] = values[row];
    return all;
  }

 private:
  std::size_t count_;
  std::vector<std::size_t> kept_;
};

sexp columns_of(const ResultTable& table);

/// A map, with what names its rows and axes.
sexp map_of(const Matrix& coordinates, const io::DataSet& set);

/// All that is known of a checked map of `set`.
sexp result_of(const CheckedMap& map, const io::DataSet& set);

}  // namespace truemap::r
