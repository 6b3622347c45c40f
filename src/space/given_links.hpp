#pragma once

#include <cmath>
#include <vector>

#include "space/values.hpp"

namespace truemap {

inline bool is_row_number(double number, std::size_t rows) {
  return number >= 0 && number < static_cast<double>(rows) && number == std::floor(number);
}

/// A user's neighbour graph, which is either a list of row numbers for each row or an adjacency
/// matrix, dense or sparse. `graph` must outlive it.
class GivenLinks {
 public:
  /// Throws `InputError` for an adjacency matrix that is not square.
  explicit GivenLinks(const DataView& graph);

  bool is_matrix() const { return is_matrix_; }
  /// The row's list as it is, or the columns that it is linked to.
  std::vector<double> numbers_in(std::size_t row) const;
  /// Rising, and each once. Throws `InputError` for a number that is no row.
  std::vector<Index> others_linked_from(std::size_t row) const;

 private:
  DataView graph_;
  bool is_matrix_;
};

}  // namespace truemap
